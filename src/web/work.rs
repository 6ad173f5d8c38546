//! Work that takes a thread: how much may be in progress, and stopping it when its page has gone.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use futures_util::stream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::task::spawn_blocking;

use super::request::{Refusal, Reply, json_text};
use crate::analysis::Stop;

const MOST_JOBS: usize = 8;
/// How long one more waits for its turn.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Workers(Arc<Semaphore>);

/// The server drops a request's future when its connection closes.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

impl Workers {
    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(MOST_JOBS)))
    }

    async fn turn(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let turn = tokio::time::timeout(PATIENCE, self.0.clone().acquire_owned()).await;
        let busy = || {
            Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("{MOST_JOBS} jobs are in progress; try again when one ends"),
            )
        };
        turn.ok().and_then(Result::ok).ok_or_else(busy)
    }

    pub(super) async fn run(&self, job: impl FnOnce(Stop) -> Reply + Send + 'static) -> Reply {
        let (turn, guard) = (self.turn().await?, StopOnDrop(Stop::default()));
        let stop = guard.0.clone();
        let done = spawn_blocking(move || (job(stop), drop(turn)).0).await;
        done.map_err(anyhow::Error::from)?
    }

    /// Sends the lines of `job` as they come. Its sender returns false once nobody is listening.
    pub(super) async fn stream(
        &self,
        job: impl FnOnce(&dyn Fn(String) -> bool) -> Result<(), Refusal> + Send + 'static,
    ) -> Reply {
        let (turn, (sender, mut lines)) = (self.turn().await?, mpsc::channel(1));
        spawn_blocking(move || {
            let send = |line: String| sender.blocking_send(line + "\n").is_ok();
            if let Err(refusal) = job(&send) {
                send(json_text(serde_json::json!({"type": "error", "error": refusal.message})));
            }
            drop(turn);
        });
        let lines = stream::poll_fn(move |context| {
            lines.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
        });
        Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
    }
}
