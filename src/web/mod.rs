//! The app's server: a socket and a folder around [`App`].

mod assets;
mod folder;
mod guard;
mod jobs;

use std::io;
use std::sync::Arc;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, middleware};
use tokio::net::TcpListener;

pub use folder::Folder;
use guard::Guard;
use jobs::Jobs;

use crate::app::{App, Refusal};
use crate::records::ReadOptions;

/// The web app, listening.
pub struct Site {
    listener: TcpListener,
    guard: Guard,
    folder: Arc<Folder>,
}

impl Site {
    /// It answers nothing until it is [served](Self::serve).
    ///
    /// # Errors
    /// If the listener has no address.
    pub fn new(listener: TcpListener, folder: Folder) -> io::Result<Self> {
        let guard = Guard::new(listener.local_addr()?, folder.token());
        folder.tell_address(&guard.origin());
        Ok(Self { listener, guard, folder: Arc::new(folder) })
    }

    /// The address to open, with its token.
    pub fn url(&self) -> String {
        format!("{}/?token={}", self.guard.origin(), self.folder.token())
    }

    /// Where its games are kept.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Starts the user's browser on it.
    ///
    /// # Errors
    /// If there is no browser, or the folder cannot be written.
    pub fn open_browser(&self) -> io::Result<()> {
        open::that_detached(self.folder.launcher(&self.url())?)
    }

    /// Answers requests until the future is dropped.
    ///
    /// # Errors
    /// If the listener fails.
    pub async fn serve(self) -> io::Result<()> {
        let download = |link: &str| crate::logs::read_link(link, ReadOptions::default()).collect();
        let app = App::new(self.folder.clone(), download);
        let jobs = Arc::new(Jobs::new(app, self.folder.path().into()));
        let router = Router::new()
            .fallback(async move |request: Request| {
                let query = request.uri().query().unwrap_or_default().to_owned();
                let response = match assets::find(&request) {
                    Some(asset) => asset,
                    None => jobs.run(request).await,
                };
                response.map_err(|refusal| refusal.answering(&query))
            })
            .layer(middleware::from_fn_with_state(self.guard, guard::check));
        axum::serve(self.listener, router).await
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
