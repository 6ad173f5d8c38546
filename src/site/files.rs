//! The app's files in a browser. A worker holds them all in memory, so each is compressed.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use wasm_bindgen::prelude::*;

use crate::app::Storage;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(name: &str) -> Option<Vec<u8>>;
    /// With no `gzip` it removes the file. Gives the reason if nothing can be written.
    #[wasm_bindgen(js_name = changeFile)]
    fn change_file(name: &str, gzip: Option<Vec<u8>>, size: usize) -> Option<String>;
    #[wasm_bindgen(js_name = fileNames)]
    fn file_names() -> Vec<String>;
    /// As it was written, and not as it is held.
    #[wasm_bindgen(js_name = fileSize)]
    fn file_size(name: &str) -> usize;
}

pub(super) struct Files;

impl Storage for Files {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let Some(gzip) = read_file(name) else { return Ok(None) };
        let mut bytes = Vec::new();
        GzDecoder::new(&gzip[..]).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(bytes)?;
        change(name, Some(gzip.finish()?), bytes.len())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        change(name, None, 0)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<(String, u64)>> {
        let in_folder = |name: String| {
            let inner = name.strip_prefix(folder)?.strip_prefix('/')?;
            Some((inner.to_owned(), file_size(&name) as u64))
        };
        Ok(file_names().into_iter().filter_map(in_folder).collect())
    }
}

fn change(name: &str, gzip: Option<Vec<u8>>, size: usize) -> io::Result<()> {
    change_file(name, gzip, size).map_or(Ok(()), |why| Err(io::Error::other(why)))
}
