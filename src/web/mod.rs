//! The web app's server. It asks `analysis`, and holds no mahjong logic of its own.

mod assets;
mod games;
mod guard;
mod play;
mod position;
mod practice;
mod request;
mod store;
mod work;

use std::io;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{delete, get, post};
use axum::{Router, middleware};
use tokio::net::TcpListener;

use guard::Guard;
pub(crate) use store::Store;
use work::Workers;

/// The most bytes in an uploaded file, and in any other request.
const MOST_UPLOAD: usize = 64 << 20;
const MOST_REQUEST: usize = 64 << 10;

/// What every route can reach.
#[derive(Clone)]
struct App {
    store: Arc<Store>,
    workers: Workers,
}

/// The app, listening.
pub(crate) struct Site {
    listener: TcpListener,
    guard: Guard,
    store: Store,
}

impl Site {
    pub(crate) fn new(listener: TcpListener, store: Store) -> io::Result<Self> {
        Ok(Self { guard: Guard::new(listener.local_addr()?), listener, store })
    }

    pub(crate) fn url(&self) -> String {
        self.guard.url()
    }

    pub(crate) async fn serve(self) -> io::Result<()> {
        let router = Router::new()
            .route("/", get(assets::index))
            .route("/app.js", get(assets::script))
            .route("/app.css", get(assets::style))
            .route("/api/discard", post(position::discard))
            .route(
                "/api/games",
                get(games::list).post(games::add).layer(DefaultBodyLimit::max(MOST_UPLOAD)),
            )
            .route("/api/games/{id}", delete(games::remove))
            .route("/api/games/{id}/review", get(games::review))
            .route("/api/leaks", get(games::leaks))
            .route("/api/export", get(games::export))
            .route("/app/messages", get(assets::messages))
            .route("/app/position", post(position::view))
            .route("/app/chart", post(position::chart))
            .route("/app/walk", post(position::walk))
            .route("/app/games/{id}", post(games::review_view))
            .route("/app/leaks", post(games::leaks_view))
            .route("/app/practice", post(practice::ask))
            .route("/app/practice/answer", post(practice::answer))
            .route("/app/play", get(play::show).post(play::start).delete(play::leave))
            .route("/app/play/move", post(play::act))
            .fallback(async || request::Refusal::missing("there is no such route"))
            .layer(DefaultBodyLimit::max(MOST_REQUEST))
            .layer(middleware::from_fn_with_state(self.guard, guard::check))
            .with_state(App { store: Arc::new(self.store), workers: Workers::new() });
        axum::serve(self.listener, router).await
    }
}
