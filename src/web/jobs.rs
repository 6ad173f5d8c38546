//! Running a request on a thread: how many may run, and ending one when its client has gone.

use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use http::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE};
use http::{StatusCode, request};
use tempfile::SpooledTempFile;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::analysis::Stop;
use crate::app::{self, App, Refusal, Reply};
use crate::phrase::{Phrase, phrase};

const MOST_JOBS: usize = 8;
/// How long one more waits for its turn.
const PATIENCE: Duration = Duration::from_secs(2);
/// How long a client may neither send nor take a byte.
const SILENCE: Duration = Duration::from_secs(30);
/// The bytes of a request or a reply that are held in memory.
const BUFFER: usize = 64 << 10;

pub(super) struct Jobs {
    app: App,
    /// Where uploads wait. The system's place for temporary files is often memory.
    folder: PathBuf,
    turns: Arc<Semaphore>,
}

/// The server drops a request's future, or its reply's body, when the connection closes.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

impl Jobs {
    pub(super) fn new(app: App, folder: PathBuf) -> Self {
        Self { app, folder, turns: Arc::new(Semaphore::new(MOST_JOBS)) }
    }

    pub(super) async fn run(self: Arc<Self>, request: Request) -> Result<Response, Refusal> {
        let (head, body) = request.into_parts();
        let mut body = self.receive(&head, body).await?;
        let (turn, stop) = (self.turn().await?, Stop::default());
        let (guard, (respond, response)) = (StopOnDrop(stop.clone()), oneshot::channel());
        let (sender, mut chunks) = mpsc::channel(1);
        spawn_blocking(move || {
            let _turn = turn;
            let request = app::Request {
                method: head.method.clone(),
                path: head.uri.path(),
                query: head.uri.query().unwrap_or_default(),
                body: &mut body,
                now: jiff::Timestamp::now(),
                seed: rand::random(),
                stop,
            };
            let (begun, stream) = match self.app.handle(request) {
                Ok(Reply::Json(text)) => {
                    (([(CONTENT_TYPE, "application/json")], text).into_response(), None)
                }
                Ok(Reply::Lines(stream)) => {
                    ([(CONTENT_TYPE, "application/x-ndjson")].into_response(), Some(stream))
                }
                Ok(Reply::Zip(stream)) => {
                    let name = (CONTENT_DISPOSITION, "attachment; filename=oshihiki.zip");
                    ([(CONTENT_TYPE, "application/zip"), name].into_response(), Some(stream))
                }
                Err(refusal) => (refusal.into_response(), None),
            };
            if let (Ok(()), Some(stream)) = (respond.send((begun, stream.is_some())), stream) {
                let mut out = BufWriter::with_capacity(BUFFER, Chunks(sender));
                if stream(&mut out).and_then(|()| out.flush()).is_ok() {
                    let _ = out.get_ref().send(None);
                }
            }
        });
        let failed = |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, phrase!("web-failed"));
        let (response, is_streamed) = response.await.map_err(failed)?;
        if !is_streamed {
            return Ok(response);
        }
        let chunks = stream::poll_fn(move |context| {
            let _until_the_body_is_dropped = &guard;
            // With no word of the end, the connection breaks, and a part cannot pass for the whole.
            chunks
                .poll_recv(context)
                .map(|chunk| chunk.ok_or(io::Error::other("cut off")).transpose())
        });
        Ok(response.map(|_| Body::from_stream(chunks)))
    }

    /// A body of any size takes little memory, and one that stalls is given up.
    async fn receive(&self, head: &request::Parts, body: Body) -> Result<SpooledTempFile, Refusal> {
        let cannot_keep = |error: io::Error| {
            let why = phrase!(
                "web-cannot-keep",
                folder = self.folder.display().to_string(),
                error = Phrase::from(error)
            );
            Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, why)
        };
        let stalled = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, phrase!("web-stalled"));
        let stated =
            head.headers.get(CONTENT_LENGTH).and_then(|text| text.to_str().ok()?.parse().ok());
        let mut file = tempfile::spooled_tempfile_in(BUFFER, &self.folder);
        let (mut chunks, mut start, mut size) = (body.into_data_stream(), Vec::new(), 0);
        while let Some(chunk) = timeout(SILENCE, chunks.next()).await.map_err(stalled)? {
            let chunk = chunk.map_err(|error| Refusal::bad(io::Error::other(error)))?;
            start.extend(chunk.iter().take(app::SIGNATURE - start.len()));
            size += chunk.len() as u64;
            app::check_size(head.uri.path(), &start, size.max(stated.unwrap_or(0)))?;
            file.write_all(&chunk).map_err(cannot_keep)?;
        }
        file.rewind().map_err(cannot_keep)?;
        Ok(file)
    }

    async fn turn(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let turn = timeout(PATIENCE, self.turns.clone().acquire_owned()).await;
        let busy = || {
            let why = phrase!("web-busy", most = MOST_JOBS);
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, why)
        };
        turn.ok().and_then(Result::ok).ok_or_else(busy)
    }
}

/// The way from a job's thread to its reply's body. `None` marks the end.
struct Chunks(mpsc::Sender<Option<Vec<u8>>>);

impl Chunks {
    fn send(&self, chunk: Option<Vec<u8>>) -> io::Result<()> {
        let sent = Handle::current().block_on(self.0.send_timeout(chunk, SILENCE));
        sent.map_err(|_| ErrorKind::BrokenPipe.into())
    }
}

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send(Some(bytes.into())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
