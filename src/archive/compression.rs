//! A stream that may be compressed with gzip or zstd.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::phrase::phrase;
use crate::records::{Peeked, gunzipped};

pub(super) fn decompressed(bytes: impl Read) -> impl Read {
    let bytes = Peeked::new(bytes, 4);
    // The second is a frame to be skipped, which `pzstd` starts with.
    if matches!(bytes.start(), [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18]) {
        let (bytes, frame) = (BufReader::new(bytes), FrameDecoder::new());
        Stream::Zstd(Box::new(Zstd { bytes, frame, is_in_frame: false }))
    } else {
        Stream::Other(gunzipped(bytes))
    }
}

enum Stream<R, Other> {
    Zstd(Box<Zstd<R>>),
    Other(Other),
}

impl<R: Read, Other: Read> Read for Stream<R, Other> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Zstd(zstd) => zstd.read(buffer),
            Self::Other(other) => other.read(buffer),
        }
    }
}

/// Every frame of a file. `ruzstd`'s own reader stops after one, and does not check its sum.
struct Zstd<R> {
    bytes: BufReader<R>,
    frame: FrameDecoder,
    is_in_frame: bool,
}

impl<R: Read> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { bytes, frame, is_in_frame } = self;
        let damaged = |why: &dyn std::fmt::Display| {
            io::Error::other(phrase!("archive-zstd", detail = why.to_string()))
        };
        loop {
            if !*is_in_frame {
                if bytes.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                match frame.init(&mut *bytes) {
                    Ok(()) => *is_in_frame = true,
                    Err(FrameDecoderError::ReadFrameHeaderError(
                        ReadFrameHeaderError::SkipFrame { length, .. },
                    )) => {
                        io::copy(&mut bytes.take(length.into()), &mut io::sink())?;
                    }
                    Err(FrameDecoderError::WindowSizeTooBig { requested, max }) => {
                        return Err(io::Error::other(phrase!(
                            "archive-zstd-window",
                            size = requested >> 20,
                            most = max >> 20
                        )));
                    }
                    Err(error) => return Err(damaged(&error)),
                }
            } else if frame.can_collect() > 0 {
                return frame.read(buffer);
            } else if !frame.is_finished() {
                let decoded =
                    frame.decode_blocks(&mut *bytes, BlockDecodingStrategy::UptoBlocks(1));
                decoded.map_err(|error| damaged(&error))?;
            } else if frame
                .get_checksum_from_data()
                .is_some_and(|sum| Some(sum) != frame.get_calculated_checksum())
            {
                return Err(damaged(&"the checksum is wrong"));
            } else {
                *is_in_frame = false;
            }
        }
    }
}
