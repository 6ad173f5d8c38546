//! What a bot says about its own move.

use serde::Serialize;
use serde_json::Value;

use super::{Object, Outgoing};
use crate::game::Event;
use crate::tiles::{BySeat, Players, Seat};

/// How much of each part is kept, in bytes. Those of four seats, however they are escaped, leave a
/// line that can be read back.
const MOST_BYTES: usize = 32 << 10;

/// The `log` and `meta` of a bot's answer. It is text from another program.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// Its `log`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<String>,
    /// Its `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

impl Remark {
    fn new(mut log: Option<String>, meta: Option<Value>) -> Option<Self> {
        log.iter_mut().for_each(|log| log.truncate(log.floor_char_boundary(MOST_BYTES)));
        let whole = |meta: Value| match meta.to_string().len() {
            ..=MOST_BYTES => meta,
            bytes => format!("left out: {bytes} bytes").into(),
        };
        (log.is_some() || meta.is_some()).then(|| Self { log, meta: meta.map(whole) })
    }

    /// Both parts as one text.
    #[cfg(feature = "page")]
    pub(crate) fn text(&self) -> String {
        let parts = self.log.iter().map(|log| log.trim().to_owned());
        Vec::from_iter(parts.chain(self.meta.iter().map(Value::to_string))).join("\n")
    }
}

impl Object<'_> {
    /// What a player attached to this answer.
    pub(crate) fn remark(&self) -> Option<Remark> {
        Remark::new(self.log().text(), self.meta().optional().ok().flatten())
    }

    /// In a log: what each seat said in answer to this event.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = (Seat, Remark)> + use<> {
        let logs: BySeat<Option<String>> = self.logs().by_seat().ok().flatten().unwrap_or_default();
        let metas: BySeat<Option<Value>> =
            self.metas().by_seat().ok().flatten().unwrap_or_default();
        let each = Seat::ALL.into_iter().zip(logs.0.into_iter().zip(metas.0));
        each.filter_map(|(seat, (log, meta))| Some((seat, Remark::new(log, meta)?)))
    }

    /// In a log such as Mortal's: what the player said of the move that this `event` is.
    pub(crate) fn own_remark(&self, event: &Event) -> Option<(Seat, Remark)> {
        let seat = match *event {
            Event::Riichi(seat) => seat,
            Event::Win(ref win) => win.seat,
            _ => event.mover()?,
        };
        Some((seat, self.remark()?))
    }
}

impl Outgoing {
    /// Adds what the seats said in answer to this event, under gimite's `logs` and our `metas`.
    pub(crate) fn with_remarks(self, remarks: BySeat<Option<&Remark>>, players: Players) -> Self {
        let logs = BySeat(remarks.0.map(|remark| remark?.log.as_ref()));
        let metas = BySeat(remarks.0.map(|remark| remark?.meta.as_ref()));
        self.with_each("logs", logs.0.iter().any(Option::is_some).then_some(&logs), players)
            .with_each("metas", metas.0.iter().any(Option::is_some).then_some(&metas), players)
    }
}
