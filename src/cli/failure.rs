//! How a command ends badly, and the exit status that says so.

use std::io;

/// What every command returns.
pub(crate) type Outcome = Result<(), Failure>;

/// Why a command did not succeed. `?` on any error gives [`Failure::Failed`].
#[derive(Debug)]
pub(crate) enum Failure {
    /// The job failed or found faults: exit status 1.
    Failed(anyhow::Error),
    /// The arguments or the input were wrong: exit status 2.
    BadInput(anyhow::Error),
}

impl Failure {
    pub(crate) fn bad_input(error: impl Into<anyhow::Error>) -> Self {
        Self::BadInput(error.into())
    }

    pub(super) fn status(&self) -> u8 {
        match self {
            Self::Failed(_) => 1,
            Self::BadInput(_) => 2,
        }
    }

    pub(super) fn cause(&self) -> &anyhow::Error {
        match self {
            Self::Failed(error) | Self::BadInput(error) => error,
        }
    }

    /// Whether the reader of our output went away, as `head` does. Only a bare I/O error counts,
    /// so that a dropped network link, which carries context, is still reported.
    pub(super) fn is_closed_pipe(&self) -> bool {
        let outermost = self.cause().chain().next();
        outermost
            .and_then(|error| error.downcast_ref::<io::Error>())
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
