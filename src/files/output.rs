//! The one way that a command writes a whole file.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::{Content, Walk, part};
use crate::text::Safe;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// A place that may be written, any number of times. Until a write has succeeded in full, what was
/// there stays as it was. Every error names the file.
#[derive(Debug, Clone)]
pub(crate) struct Output {
    path: PathBuf,
    /// None for a file that is the program's own.
    content: Option<Content>,
}

impl Output {
    /// Refuses a `path` that cannot be written, that holds anything but such `content`, or that is
    /// one of `inputs` under any name. An input is a file, a folder with all that is in it, or `-`
    /// for stdin.
    ///
    /// It leaves the file as it is, so call it before the work.
    pub(crate) fn new(
        path: &Path,
        content: Content,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> io::Result<Self> {
        let output = Self { path: path.into(), content: Some(content) };
        if let Some(file) = regular_file(path) {
            refuse_among(&file, inputs).map_err(|error| output.named(error))?;
        }
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        if !path.exists() || path.is_file() || path.is_dir() {
            output.begin()?;
        }
        Ok(output)
    }

    /// A file that is the program's own, and so no input.
    pub(crate) fn own(path: PathBuf) -> Self {
        Self { path, content: None }
    }

    #[cfg(feature = "train")]
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `other` names this file too, be it there yet or not.
    #[cfg(any(feature = "arena", feature = "train"))]
    pub(crate) fn is_at(&self, other: &Path) -> bool {
        match (regular_file(&self.path), regular_file(other)) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => future_place(&self.path).is_some_and(|ours| Some(ours) == future_place(other)),
        }
    }

    /// Refuses a stdout that the shell has pointed at one of `inputs`.
    pub(crate) fn check_stdout(
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> io::Result<()> {
        let Some(file) = Handle::stdout().ok().filter(is_regular) else { return Ok(()) };
        refuse_among(&file, inputs).map_err(|error| Self::own("stdout".into()).named(error))
    }

    /// Makes `bytes` the whole of the file.
    pub(crate) fn write(&self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut draft = self.begin()?;
        draft.write_all(bytes.as_ref())?;
        draft.finish()
    }

    /// Starts the file's new content, which is thrown away unless it is [finished](Draft::finish).
    pub(crate) fn begin(&self) -> io::Result<Draft<'_>> {
        let (file, beside) = self.open().map_err(|error| self.named(error))?;
        Ok(Draft { output: self, file: BufWriter::new(file), beside })
    }

    fn open(&self) -> io::Result<(File, Option<Beside>)> {
        // Renaming would get round a file's own protection, so that is tried first.
        let old = match File::options().append(true).open(&self.path) {
            Ok(file) => Some(Handle::from_file(file)?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if let Some(old) = &old {
            let streams = [Handle::stdout(), Handle::stderr()];
            let is_printed_to = streams.iter().flatten().any(|stream| stream == old);
            let is_device = self.path.starts_with("/dev") || self.path.starts_with("/proc");
            // A device, a pipe or `/dev/stdout` cannot be replaced.
            if !is_regular(old) || is_printed_to && is_device {
                return Ok((old.as_file().try_clone()?, None));
            }
            if is_printed_to {
                return Err(refusal("what the command prints goes there too".into()));
            }
            if let Some(content) = self.content
                && !content.may_replace(&self.path)?
            {
                return Err(refusal(format!(
                    "it would overwrite a file that is not {}; remove that file or choose another name",
                    content.name()
                )));
            }
        }
        let target = past_links(&self.path);
        let (file, draft) = part::create_in(folder_of(&target))?;
        if let Some(old) = &old {
            take_after(&file, &old.as_file().metadata()?)?;
        }
        Ok((file, Some(Beside { draft, target, replaces: old.is_some() })))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", Safe(self.path.display())))
    }
}

/// A file that is being written.
pub(crate) struct Draft<'a> {
    output: &'a Output,
    file: BufWriter<File>,
    beside: Option<Beside>,
}

/// Where a draft lies, and whose place it is to take.
struct Beside {
    draft: TempPath,
    target: PathBuf,
    replaces: bool,
}

impl Draft<'_> {
    /// Puts what was written in the file's place.
    pub(crate) fn finish(self) -> io::Result<()> {
        let Self { output, file, beside } = self;
        let finish = || {
            let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
            let Some(Beside { draft, target, replaces }) = beside else { return Ok(()) };
            // Some file systems admit only now that they are full.
            if replaces {
                file.sync_all()?;
            }
            // The file stays open, and so locked, until it has its name.
            draft.persist(target).map_err(|failure| failure.error)
        };
        finish().map_err(|error| output.named(error))
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.output.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.output.named(error))
    }
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|about| about.is_file())
}

/// Nothing else is opened, since opening a pipe has effects.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn refuse_among(
    output: &Handle,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> io::Result<()> {
    let is_output = |path: &PathBuf| regular_file(path).is_some_and(|file| file == *output);
    let same = inputs.into_iter().find_map(|input| match input.as_ref() {
        path if path == Path::new("-") => {
            Handle::stdin().is_ok_and(|stdin| stdin == *output).then(|| "stdin".into())
        }
        path if path.is_dir() => Walk::new(path).flatten().find(is_output),
        path => Some(path.to_owned()).filter(is_output),
    });
    same.map_or(Ok(()), |input| {
        let input = Safe(input.display());
        Err(refusal(format!("it would overwrite the log or weights being read from {input}")))
    })
}

fn refusal(why: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, why)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The one spelling of a file that is still to be made.
#[cfg(any(feature = "arena", feature = "train"))]
fn future_place(path: &Path) -> Option<PathBuf> {
    let target = past_links(path);
    Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?))
}

/// The file that `path` leads to, which need not exist. The links themselves are to stay.
fn past_links(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

/// Gives `file` the mode of the one that it replaces, and its owner where we may.
fn take_after(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    const NO_INPUTS: [&str; 0] = [];

    #[test]
    fn an_input_is_refused_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("logs")).unwrap();
        fs::write(at("logs/game"), "old").unwrap();
        fs::hard_link(at("logs/game"), at("hard")).unwrap();
        symlink("logs/game", at("soft")).unwrap();
        for output in ["logs/game", "logs/../logs/game", "hard", "soft"] {
            for input in ["logs/game", "logs", "hard", "soft"] {
                let error = Output::new(&at(output), Content::Page, [at("missing"), at(input)])
                    .unwrap_err();
                assert!(error.to_string().contains("would overwrite"), "{error}");
            }
        }
        Output::new(&at("logs/other"), Content::Page, [at("logs")]).unwrap();
        assert_eq!(fs::read_dir(at("logs")).unwrap().count(), 1);
    }

    #[test]
    fn a_file_changes_only_at_the_finish_and_keeps_its_mode_and_links() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        symlink("file", &link).unwrap();
        let output = Output::own(link.clone());
        output.write("old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();

        let mut abandoned = output.begin().unwrap();
        abandoned.write_all(b"half").and_then(|()| abandoned.flush()).unwrap();
        drop(abandoned);
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");

        output.write("new").unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert!(link.is_symlink());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_file_is_known_under_every_spelling_before_it_exists() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("sub")).unwrap();
        symlink("new", at("dangling")).unwrap();
        symlink(".", at("here")).unwrap();
        let output = Output::new(&at("new"), Content::Page, NO_INPUTS).unwrap();
        for name in ["./new", "sub/../new", "dangling", "here/new", "here/dangling"] {
            assert!(output.is_at(&at(name)), "{name}");
        }
        assert!(!output.is_at(&at("sub/new")) && !at("new").exists());
    }

    #[test]
    fn a_file_of_another_kind_that_appears_during_the_work_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let output = Output::new(&path, Content::Page, NO_INPUTS).unwrap();
        fs::write(&path, "notes").unwrap();
        assert!(output.write("page").unwrap_err().to_string().contains("not a page"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "notes");
    }

    #[test]
    fn a_place_that_cannot_be_written_is_named_at_once() {
        let folder = tempfile::tempdir().unwrap();
        for path in [folder.path().join("missing/file"), folder.path().into()] {
            let error = Output::new(&path, Content::Page, NO_INPUTS).unwrap_err().to_string();
            assert!(error.starts_with(&format!("cannot write {}: ", path.display())), "{error}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_reported() {
        let full = Output::new(Path::new("/dev/full"), Content::Page, NO_INPUTS).unwrap();
        let error = full.write("a").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::StorageFull);
    }
}
