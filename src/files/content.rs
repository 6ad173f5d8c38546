//! What a command writes, and how to tell an earlier file of the same kind by its first bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::GzDecoder;
use memchr::memmem;

/// Enough to reach every mark below.
const HEAD: u64 = 4096;
/// The key that tells a converted log from a host's or another program's.
const FACTS: &str = r#""oshihiki":{"version""#;

/// A kind of file. An output replaces only a file of its own kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    MjaiLog,
    TenhouLog,
    TenhouLinks,
    Page,
    Chart,
    #[cfg(feature = "train")]
    Weights,
    #[cfg(feature = "train")]
    Checkpoint,
}

impl Content {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::MjaiLog => "an mjai log made by convert",
            Self::TenhouLog => "a Tenhou log made by oshihiki",
            Self::TenhouLinks => "a list of links made by oshihiki",
            Self::Page => "a page made by oshihiki",
            Self::Chart => "a chart made by oshihiki",
            #[cfg(feature = "train")]
            Self::Weights => "a weights file",
            #[cfg(feature = "train")]
            Self::Checkpoint => "a checkpoint",
        }
    }

    /// Whether the file at `path` is of this kind, or holds nothing to lose.
    pub(super) fn may_replace(self, path: &Path) -> io::Result<bool> {
        let mut head = head_of(File::open(path)?)?;
        if head.starts_with(b"\x1f\x8b") {
            let Ok(unpacked) = head_of(GzDecoder::new(File::open(path)?)) else { return Ok(false) };
            head = unpacked;
        }
        let has = |mark: &str| memmem::find(&head, mark.as_bytes()).is_some();
        let starts = |mark: &str| head.starts_with(mark.as_bytes());
        // A zip opens with the name of its first member.
        let is_zip_of = |extension| starts("PK") && has(&format!("000001.{extension}"));
        let is_ours = match self {
            Self::MjaiLog => starts(r#"{"type":"start_game""#) && has(FACTS) || is_zip_of("mjson"),
            Self::TenhouLog => starts(r#"{"title":"#) && has(FACTS) || is_zip_of("json"),
            Self::TenhouLinks => {
                starts("https://tenhou.net/6/#json=") && has(FACTS) || is_zip_of("txt")
            }
            Self::Page => starts("<!doctype html>") && has("default-src 'none'; style-src"),
            Self::Chart if starts("<svg ") => {
                has(r##"opacity="1" fill="#FFFFFF" stroke="none"/>"##)
            }
            Self::Chart => has("tEXtSoftware\0oshihiki"),
            #[cfg(feature = "train")]
            Self::Weights => has("\"oshihiki-weights") && !has("\"oshihiki-checkpoint"),
            #[cfg(feature = "train")]
            Self::Checkpoint => has("\"oshihiki-checkpoint"),
        };
        Ok(is_ours || head.is_empty())
    }
}

fn head_of(file: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}
