//! `oshihiki web`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;
use tokio::net::TcpListener;

use super::logs::warn;
use super::ui::write_json_line;
use super::{Failure, Outcome, signal};
use crate::text::Safe;
use crate::web::{Folder, Site};

/// Fixed, so that bookmarks and the browser's settings outlive a restart.
const PORT: u16 = 7447;

const EXAMPLES: &str = "\
Examples:
  oshihiki web
  oshihiki web --host 192.168.1.20     for a phone on the same network";

/// Study in the browser: discards, reviews, leaks, practice and a game against bots
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The port to listen on; 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = PORT)]
    port: u16,
    /// The address to listen on. Stored games need the token in the printed address, and beyond loopback everything does
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Where games and scores are kept [default: oshihiki in the user's data folder]
    #[arg(long, value_name = "DIR", env = "OSHIHIKI_DATA")]
    data: Option<PathBuf>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Print the address as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let folder = args.data.clone().or_else(|| Some(dirs::data_dir()?.join("oshihiki")));
    let folder = folder
        .context("this user has no data folder; give one with --data")
        .map_err(Failure::BadInput)?;
    let store = Folder::open(&folder).map_err(Failure::bad_input)?;
    if let Some(error) = store.obstacle() {
        warn(format_args!("nothing can be stored in {}: {error}", Safe(folder.display())));
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        let listener = TcpListener::bind((args.host, args.port)).await;
        let listener = listener.with_context(|| {
            format!("cannot listen on {} port {}; choose another with --port", args.host, args.port)
        })?;
        let (site, stop) = (Site::new(listener, store)?, signal::stop_requested()?);
        let (url, mut out) = (site.url(), io::stdout());
        if args.json {
            let (token, data) = (site.folder().token(), folder.to_string_lossy());
            write_json_line(&mut out, &json!({"url": url, "token": token, "data": data}))?;
        } else {
            writeln!(
                out,
                "{url}\nYour games are kept in {}. Ctrl-C stops.",
                Safe(folder.display())
            )?;
        }
        out.flush()?;
        if args.host.is_unspecified() {
            warn("from another device, put this machine's own address in place of the one shown");
        }
        if !args.no_open
            && let Err(error) = site.open_browser()
        {
            warn(format_args!("cannot open a browser: {error}"));
        }
        tokio::select! {
            outcome = site.serve() => Ok(outcome?),
            () = stop => Ok(()),
        }
    });
    runtime.shutdown_background();
    outcome
}
