//! What a net is given: numbers scaled to about one, of which most may be zero.

/// Builds an array of inputs from numbers and flags alike.
macro_rules! features {
    ($($value:expr),* $(,)?) => { [$(f32::from($value)),*] };
}
pub(crate) use features;

/// A stretch of a net's inputs.
pub(crate) trait Inputs {
    /// How many inputs it stands for.
    fn width(&self) -> usize;

    /// The place in the stretch and the value of each. Zeros may be left out.
    fn each(&self) -> impl Iterator<Item = (usize, f32)>;
}

impl Inputs for [f32] {
    fn width(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (usize, f32)> {
        self.iter().copied().enumerate()
    }
}

impl<const N: usize> Inputs for [f32; N] {
    fn width(&self) -> usize {
        N
    }

    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (usize, f32)> {
        self.iter().copied().enumerate()
    }
}

/// Inputs that are laid down one after another, with only those that are not zero kept.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sparse {
    width: u32,
    entries: Vec<(u32, f32)>,
}

impl Default for Sparse {
    /// With room for most cases, so that it seldom has to grow.
    fn default() -> Self {
        Self { width: 0, entries: Vec::with_capacity(128) }
    }
}

impl Sparse {
    pub(crate) fn clear(&mut self) {
        self.width = 0;
        self.entries.clear();
    }

    #[inline]
    pub(crate) fn extend<const N: usize>(&mut self, values: [f32; N]) {
        // Every entry is written, and a zero is then written over: a branch would be mispredicted.
        let mut len = self.entries.len();
        self.entries.resize(len + N, (0, 0.0));
        for (index, value) in (self.width..).zip(values) {
            self.entries[len] = (index, value);
            len += usize::from(value != 0.0);
        }
        self.entries.truncate(len);
        self.width += N as u32;
    }

    /// `values`, or as many zeros.
    #[inline]
    pub(crate) fn extend_or_skip<const N: usize>(&mut self, values: Option<[f32; N]>) {
        match values {
            Some(values) => self.extend(values),
            None => self.width += N as u32,
        }
    }

    /// A flag for each of `count` cases. The last also stands for any later one.
    #[inline]
    pub(crate) fn one_of(&mut self, count: usize, case: impl Into<usize>) {
        self.some_of(count, [case.into()]);
    }

    /// The same for any number of cases, which may repeat.
    #[inline]
    pub(crate) fn some_of(&mut self, count: usize, cases: impl IntoIterator<Item = usize>) {
        for case in cases {
            self.entries.push((self.width + case.min(count - 1) as u32, 1.0));
        }
        self.width += count as u32;
    }

    /// A flag for each of the `count` lowest `bits`.
    #[inline]
    pub(crate) fn flags(&mut self, count: usize, mut bits: u16) {
        while bits != 0 {
            self.entries.push((self.width + bits.trailing_zeros(), 1.0));
            bits &= bits - 1;
        }
        self.width += count as u32;
    }

    /// One stretch of inputs that is the sum of what `describe` lays down for each of `parts`.
    #[inline]
    pub(crate) fn summed<T>(
        &mut self,
        parts: impl IntoIterator<Item = T>,
        describe: impl Fn(T, &mut Self),
    ) {
        let start = self.width;
        for part in parts {
            self.width = start;
            describe(part, self);
        }
    }

    #[cfg(feature = "train")]
    pub(crate) fn flag_first(&mut self) {
        self.entries.insert(0, (0, 1.0));
    }

    #[cfg(feature = "train")]
    pub(crate) fn of(inputs: &(impl Inputs + ?Sized)) -> Self {
        Self { width: 0, entries: Vec::new() }.and(inputs)
    }

    /// These, and then `more`.
    #[cfg(feature = "train")]
    pub(crate) fn and(&self, more: &(impl Inputs + ?Sized)) -> Self {
        let mut entries = Vec::with_capacity(self.entries.len() + more.each().count());
        entries.extend(&self.entries);
        let mut both = Self { entries, ..*self };
        both.append(more);
        both
    }

    #[cfg(feature = "train")]
    pub(crate) fn append(&mut self, more: &(impl Inputs + ?Sized)) {
        let (width, given) = (self.width, more.each().filter(|&(_, value)| value != 0.0));
        self.entries.extend(given.map(|(index, value)| (width + index as u32, value)));
        self.width += more.width() as u32;
    }

    /// The same, but for its last `count` inputs, which are those of `other`.
    #[cfg(feature = "train")]
    pub(crate) fn ending_like(&self, other: &Self, count: usize) -> Self {
        let is_early = |entry: &&(u32, f32)| entry.0 < self.width - count as u32;
        let late = other.entries.iter().skip_while(is_early);
        Self {
            entries: self.entries.iter().take_while(is_early).chain(late).copied().collect(),
            ..*self
        }
    }
}

impl Inputs for Sparse {
    fn width(&self) -> usize {
        self.width as usize
    }

    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (usize, f32)> {
        self.entries.iter().map(|&(index, value)| (index as usize, value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_input_keeps_its_place_whatever_is_left_out() {
        let mut inputs = Sparse::default();
        inputs.extend([0.0, 2.0, 0.0]);
        inputs.extend_or_skip::<2>(None);
        inputs.one_of(3, 7_u8);
        inputs.append(&inputs.clone());
        assert_eq!(inputs.width(), 16);
        assert!(inputs.each().eq([(1, 2.0), (7, 1.0), (9, 2.0), (15, 1.0)]));
    }
}
