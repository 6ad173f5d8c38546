//! Chooses the width of vector instructions at run time.
//!
//! Rust neither reorders nor fuses floating-point operations, so both widths give the same bits.

/// Runs `work` with AVX2 where the CPU has it. Only what is inlined into `work` gains, so mark the
/// closure and its hot callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if *avx2::IS_USED {
        // SAFETY: `IS_USED` holds only if the CPU has every feature that `run` enables.
        #[allow(unsafe_code)]
        return unsafe { avx2::run(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::sync::LazyLock;

    pub(super) static IS_USED: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && std::env::var_os("OSHIHIKI_NO_AVX2").is_none()
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub(super) fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
