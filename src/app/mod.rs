//! The app, with no socket, thread, clock or file inside: a [`Request`] goes in, and a [`Reply`]
//! comes out. It asks `analysis`, and holds no mahjong logic of its own.

mod choice;
mod export;
mod games;
mod library;
mod listing;
mod me;
mod play;
mod position;
mod practice;
mod request;
mod store;
#[cfg(test)]
mod tests;
mod upload;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use http::{Method, StatusCode};

use library::Library;
pub use request::{Body, Refusal, Reply, Request};
pub use store::Storage;
use store::Store;

use crate::phrase::phrase;
use crate::records::{ReadError, Record};

/// Fetches the games that a link names.
pub type Download = fn(&str) -> Vec<Result<Record, ReadError>>;

pub struct App {
    store: Store,
    library: Library,
    download: Download,
    /// Each is held from reading its file until that is written back.
    practice_lock: Mutex<()>,
    play_lock: Mutex<()>,
    me_lock: Mutex<()>,
}

/// Whether the routes at `path` neither show nor change what is stored.
pub fn stores_nothing(path: &str) -> bool {
    matches!(path, "/api/discard" | "/app/position" | "/app/chart" | "/app/walk")
}

/// How many bytes [`check_size`] looks at.
pub const SIGNATURE: usize = 2;

/// Refuses a body of `size` bytes, which has this `start` so far, if it is too large for `path`.
pub fn check_size(path: &str, start: &[u8], size: u64) -> Result<(), Refusal> {
    let (most, key) = match path {
        // A zip may be an export, which has all that the app can hold.
        "/api/games" if b"PK".starts_with(start) => (16 << 30, "request-large-zip"),
        "/api/games" => (64 << 20, "request-large-log"),
        _ => (64 << 10, "request-large"),
    };
    if size > most {
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, phrase!(key)));
    }
    Ok(())
}

impl App {
    /// Nothing else may write to `storage` while the app lives.
    pub fn new(storage: Arc<dyn Storage>, download: Download) -> Self {
        let store = Store::new(storage);
        Self {
            library: Library::new(store.clone()),
            store,
            download,
            practice_lock: Mutex::default(),
            play_lock: Mutex::default(),
            me_lock: Mutex::default(),
        }
    }

    pub fn handle<'a>(&'a self, request: Request<'a>) -> Result<Reply<'a>, Refusal> {
        let query = request.query;
        self.route(request).map_err(|refusal| refusal.answering(query))
    }

    fn route<'a>(&'a self, request: Request<'a>) -> Result<Reply<'a>, Refusal> {
        let path = Vec::from_iter(request.path.split('/').skip(1));
        let (get, post, delete) = (
            request.method == Method::GET || request.method == Method::HEAD,
            request.method == Method::POST,
            request.method == Method::DELETE,
        );
        match path[..] {
            ["api", "discard"] if post => position::discard(request),
            ["app", "position"] if post => position::view(request),
            ["app", "chart"] if post => position::chart(request),
            ["app", "walk"] if post => position::walk(request),

            ["api", "games"] if get => listing::entries(self, request),
            ["app", "games"] if get => listing::view(self, request),
            ["api", "games"] if post => upload::add(self, request),
            ["api", "games", id] if delete => games::remove(self, id, request),
            ["api", "games", id, "review"] if get => games::review(self, id, request),
            ["app", "games", id] if post => games::review_view(self, id, request),
            ["app", "games", id, "simulate"] if post => games::second_opinion(self, id, request),
            ["app", "games", id, "moves"] if get => games::moves(self, id, request),
            ["app", "games", id, "me"] if post || delete => me::claim_seat(self, id, post, request),
            ["app", "me"] if post || delete => me::claim_name(self, post, request),
            ["api", "leaks"] if get => games::leaks(self, request),
            ["app", "leaks"] if post => games::leaks_view(self, request),
            ["api", "export"] if get => export::everything(self, request),

            ["app", "practice"] if post => practice::ask(self, request),
            ["app", "practice", "answer"] if post => practice::answer(self, request),
            ["app", "play"] if get => play::show(self, request),
            ["app", "play"] if post => play::start(self, request),
            ["app", "play"] if delete => play::leave(self, request),
            ["app", "play", "move"] if post => play::act(self, request),

            ["api", "discard" | "games" | "leaks" | "export"]
            | ["api" | "app", "games", _]
            | ["api", "games", _, "review"]
            | ["app", "games", _, "simulate" | "moves" | "me"]
            | ["app", "position" | "chart" | "walk" | "leaks" | "practice" | "play"]
            | ["app", "games" | "me"]
            | ["app", "practice", "answer"]
            | ["app", "play", "move"] => Err(Refusal::wrong_method(&request.method)),
            _ => Err(Refusal::new(StatusCode::NOT_FOUND, phrase!("request-route"))),
        }
    }
}

/// What a lock guards is in storage, which is whole after any panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sixteen hex digits that stand for `bytes`.
fn short_hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", twox_hash::XxHash64::oneshot(0, bytes.as_ref()))
}
