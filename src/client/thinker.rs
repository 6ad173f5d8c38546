//! The policy, on a thread of its own, where neither a slow move nor a panic can hurt the link.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, timeout_at};

use super::fallback::Lapse;
use crate::game::Board;
use crate::policy::{Decision, PlayerSpec, Policy};

/// As much as a main thread has, which is where a library user will have tried their policy.
const STACK: usize = 8 << 20;

#[derive(Debug)]
pub(super) struct Thinker {
    /// The spec of a built-in player.
    pub(super) player: Option<PlayerSpec>,
    boards: UnboundedSender<Board>,
    answers: UnboundedReceiver<Result<Decision, Lapse>>,
    /// An answer is still to come, and may be one that we gave up waiting for.
    busy: bool,
}

impl Thinker {
    pub(super) fn of_policy(policy: Box<dyn Policy>) -> Self {
        Self::spawn(policy, None)
    }

    #[cfg(any(feature = "cli", feature = "python"))]
    pub(super) fn of_spec(spec: PlayerSpec) -> Self {
        Self::spawn(spec.build(), Some(spec))
    }

    fn spawn(mut policy: Box<dyn Policy>, spec: Option<PlayerSpec>) -> Self {
        let (boards, mut questions) = unbounded_channel();
        let (answer, answers) = unbounded_channel();
        let player = spec.clone();
        let work = move || {
            while let Some(board) = questions.blocking_recv() {
                let decision = catch_unwind(AssertUnwindSafe(|| policy.decide(&board)));
                if let (Err(_), Some(spec)) = (&decision, &spec) {
                    // The panic may have left its memory half written.
                    policy = spec.build();
                }
                drop(answer.send(decision.map_err(|panic| Lapse::Panic(message(&*panic)))));
            }
        };
        let thread = thread::Builder::new().name("policy".into()).stack_size(STACK);
        thread.spawn(work).expect("a thread can be started");
        Self { player, boards, answers, busy: false }
    }

    pub(super) async fn decide(&mut self, board: &Board, by: Instant) -> Result<Decision, Lapse> {
        let ask = async {
            // Waiting for a late answer first keeps boards from piling up behind a stuck policy.
            if self.busy {
                self.answers.recv().await;
            }
            self.busy = self.boards.send(board.clone()).is_ok();
            let answer = self.answers.recv().await;
            self.busy = false;
            answer.unwrap_or_else(|| Err(Lapse::Panic("its thread has ended".into())))
        };
        timeout_at(by, ask).await.unwrap_or(Err(Lapse::Deadline))
    }
}

fn message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").into()
}
