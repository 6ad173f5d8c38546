//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar over `total` steps, counted in `unit` ("games"), with the time left.
///
/// It draws on stderr, only on a terminal, and clears itself when dropped. Any thread may call
/// `inc`; `set_message` adds a note at the end of the line.
pub(crate) fn progress_bar(total: u64, unit: &str) -> ProgressBar {
    let template = "{bar:30.cyan/dim} {human_pos}/{human_len} {prefix}, {eta} left {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(total)
        .with_style(style.progress_chars("━╸─"))
        .with_prefix(unit.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
