//! The app's shell in a browser: [`App`] as a web worker calls it. The scripts beside this file
//! are the rest of that shell, and `build/site` puts them together.

mod files;

use std::io::{self, Cursor, Write};
use std::sync::Arc;

use wasm_bindgen::prelude::*;

use crate::analysis::Stop;
use crate::app::{self, App, Reply, Request};
use crate::model::Weights;
use crate::phrase::phrase;
use crate::records::{ReadError, Record, malformed};
use files::Files;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Throws if they have not been fetched, which ends this instance.
    #[wasm_bindgen(js_name = sanmaWeights)]
    fn sanma_weights() -> Vec<u8>;
    #[wasm_bindgen(js_name = noteProgress)]
    fn note_progress(line: Vec<u8>);
    #[wasm_bindgen(js_name = noteLink)]
    fn note_link(link: &str);
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// Whether the routes at `path` neither show nor change what is stored.
#[wasm_bindgen(js_name = storesNothing)]
pub fn stores_nothing(path: &str) -> bool {
    app::stores_nothing(path)
}

/// The site asks no other site for anything. The page tells the user how to get the file.
fn download(link: &str) -> Vec<Result<Record, ReadError>> {
    note_link(link);
    vec![Err(malformed(phrase!("link-on-site")).into())]
}

/// The app, on the files of `host.js`. It must be made anew when anything else has changed them.
#[wasm_bindgen]
pub struct Core(App);

#[wasm_bindgen]
impl Core {
    /// Reads nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
        Weights::ship_sanma_from(sanma_weights);
        Self(App::new(Arc::new(Files), download))
    }

    /// Answers a request for `target`, a path with its query. `now` is in milliseconds since 1970.
    pub fn handle(
        &self,
        method: &str,
        target: &str,
        body: Vec<u8>,
        now: f64,
        seed: u64,
    ) -> Result<Answer, JsError> {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let fits =
            app::check_size(path, &body[..body.len().min(app::SIGNATURE)], body.len() as u64);
        let request = Request {
            method: method.parse()?,
            path,
            query,
            body: &mut Cursor::new(body),
            now: jiff::Timestamp::from_millisecond(now as i64)?,
            seed,
            // Nothing can reach a busy worker. The page ends one that nobody waits for.
            stop: Stop::default(),
        };
        let reply = fits.and_then(|()| self.0.handle(request));
        let status = reply.as_ref().map_or_else(|refusal| refusal.status.as_u16(), |_| 200);
        let mut body = Vec::new();
        match reply {
            Ok(Reply::Json(text)) => body = text.into(),
            Ok(Reply::Lines(stream)) => stream(&mut Lines(&mut body))?,
            Ok(Reply::Zip(stream)) => stream(&mut body)?,
            Err(refusal) => serde_json::to_writer(&mut body, &refusal.answering(query))?,
        }
        Ok(Answer { status, body })
    }
}

/// A reply, less its lines of progress.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// As in HTTP.
    pub status: u16,
    /// JSON, lines of it, or a zip.
    pub body: Vec<u8>,
}

/// Progress is told at once. Any other line must wait until what it reports has been stored.
struct Lines<'a>(&'a mut Vec<u8>);

impl Write for Lines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.0.starts_with(br#"{"type":"progress""#) {
            note_progress(std::mem::take(self.0));
        }
        Ok(())
    }
}
