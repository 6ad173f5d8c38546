//! A comparison as a coach would put it: the facts that decide it, one figure, and what it costs.

use super::{Language, key, percent, say, whole};
use crate::analysis::{
    Block, Candidate, Comparison, Cover, Pair, Reason, Role, Shape, Threat, Wait,
};
use crate::game::Action;
use crate::tiles::{Tile, Who, compact};

/// The most facts of the tiles that are told.
const MOST_FACTS: usize = 2;
/// The fewest tiles that make a better wait worth staying dama for.
const HOPEFUL_UPGRADES: u8 = 8;

/// Two moves, the first of which a reason speaks for.
struct Teller<'a> {
    language: Language,
    this: &'a Candidate,
    that: &'a Candidate,
}

impl Language {
    pub(crate) fn comparison(
        self,
        comparison: &Comparison,
        best: &Candidate,
        other: &Candidate,
    ) -> String {
        self.paragraph(self.comparison_clauses(comparison, best, other))
    }

    pub(super) fn comparison_clauses(
        self,
        comparison: &Comparison,
        best: &Candidate,
        other: &Candidate,
    ) -> Vec<String> {
        let gains = || comparison.gains.iter().copied();
        let is_verdict = |it: &Reason| matches!(it, Reason::Stake { .. } | Reason::Standing { .. });
        let facts = gains().filter(|it| it.is_fact() && !is_verdict(it)).take(MOST_FACTS);
        let closing = gains().filter(|it| is_verdict(it) || !it.is_fact() && !it.is_figure());
        let teller = Teller { language: self, this: best, that: other };
        let mut clauses: Vec<_> =
            facts.chain(gains().find(|it| it.is_figure())).map(|it| teller.tell(it)).collect();
        let drawback = comparison.drawbacks.first().filter(|_| !clauses.is_empty());
        let drawback = drawback.map(|&it| Teller { this: other, that: best, ..teller }.tell(it));
        clauses.extend(drawback.map(|text| say!(self, "drawback", text = text)));
        clauses.extend(closing.map(|it| teller.tell(it)));
        clauses
    }

    /// The shortest name that tells `view` from `other`.
    pub(super) fn subject(self, view: &Candidate, other: &Candidate) -> String {
        let tile = view.discard.filter(|_| view.discard != other.discard).map(Tile::compact);
        match (view.action, tile) {
            (Action::Meld(meld), _) if view.action != other.action => self.meld(&meld),
            (Action::Riichi, Some(tile)) if !other.is_riichi() => {
                say!(self, "subject-riichi", tile = tile)
            }
            (_, Some(tile)) if view.dama && other.is_riichi() => {
                say!(self, "subject-dama", tile = tile)
            }
            (_, Some(tile)) => say!(self, "subject-discard", tile = tile),
            _ if view.dama => say!(self, "move-dama"),
            (Action::Pass, _) => say!(self, "subject-pass"),
            (Action::Win, _) => say!(self, "subject-win"),
            (action, _) => self.action(action),
        }
    }

    fn threat(self, who: Who, threat: Threat) -> String {
        let count = if let Threat::Melds(count) = threat { count } else { 0 };
        say!(
            self,
            key("threat", threat),
            side = say!(self, key("side", who)),
            who = self.who(who),
            count = count
        )
    }

    fn cover(self, cover: Cover) -> String {
        match cover {
            Cover::Honour(count) => say!(self, "cover-honour", count = count),
            Cover::Wall(tile) | Cover::OneChance(tile) => {
                say!(self, key("cover", cover), tile = tile.compact())
            }
            _ => say!(self, key("cover", cover)),
        }
    }

    fn block(self, block: Block) -> String {
        say!(self, key("shape", block.shape), tiles = compact(block.kinds().map(Into::into)))
    }

    pub(crate) fn wait(self, wait: Wait) -> String {
        let mut tiles = wait.kinds.to_string();
        if wait.shape == Shape::TwoSided {
            tiles.insert(1, '-');
        }
        say!(self, key("wait", wait.shape), tiles = tiles, count = wait.live)
    }

    fn role(self, role: Role) -> String {
        match role {
            Role::GuestWind(count) | Role::Yakuhai(count) => {
                say!(self, key("role", role), count = count)
            }
            Role::Overlapped(tile) => say!(self, "role-overlapped", tile = tile.compact()),
            Role::Part(block) => say!(self, "role-part", block = self.block(block)),
            _ => say!(self, key("role", role)),
        }
    }
}

impl Teller<'_> {
    fn tell(&self, reason: Reason) -> String {
        let language = self.language;
        let (this, that) =
            (language.subject(self.this, self.that), language.subject(self.that, self.this));
        // Every message may name the two moves.
        macro_rules! clause {
            ($key:expr $(, $name:ident = $value:expr)*) => { say!(language, $key, this = &this, that = &that $(, $name = $value)*) };
        }
        let [our_tile, their_tile] =
            [self.this, self.that].map(|it| it.discard.map(Tile::compact).unwrap_or_default());
        let (own_key, shanten) = (key("reason", reason), |shanten| language.shanten(shanten));
        match reason {
            Reason::Safety { who, threat, this: cover, that: risk } => {
                let message = match (cover, self.that.action) {
                    (Some(_), _) => "reason-safety",
                    (None, crate::game::Action::Discard { .. }) => "reason-risk",
                    (None, _) => "reason-safety-of-pass",
                };
                let safe = cover.map(|it| language.cover(it)).unwrap_or_default();
                clause!(
                    message,
                    threat = language.threat(who, threat),
                    ours = our_tile,
                    theirs = their_tile,
                    safe = safe,
                    risk = language.cover(risk)
                )
            }
            Reason::SafeTile { tile, unseen } | Reason::SevenPairsWait { tile, unseen } => {
                clause!(own_key, tile = tile.compact(), count = unseen, ours = our_tile)
            }
            Reason::Stake { is_worth_it, shanten: far, useful, dora } => {
                let hand = clause!(
                    if far == 0 { "stake-ready" } else { "stake-far" },
                    count = useful,
                    shanten = shanten(far),
                    dora = dora
                );
                clause!(
                    if is_worth_it { "reason-worth-it" } else { "reason-not-worth-it" },
                    hand = hand
                )
            }
            Reason::Shanten { this: ours, that: theirs, breaks } => {
                let message = if breaks.is_some() { "reason-breaks" } else { "reason-shanten" };
                let block = breaks.map(|it| language.block(it)).unwrap_or_default();
                clause!(message, ours = shanten(ours), theirs = shanten(theirs), block = block)
            }
            Reason::Waits { this: ours, that: None } => {
                clause!("reason-ready", ours = language.wait(ours))
            }
            Reason::Waits { this: ours, that: Some(theirs) } => {
                clause!(own_key, ours = language.wait(ours), theirs = language.wait(theirs))
            }
            Reason::ReadyForDraw { draws } => clause!(own_key, count = draws),
            Reason::UsefulTiles { this: ours, that: theirs, more, keeps } => {
                let message =
                    if keeps.is_some() { "reason-useful-keeping" } else { "reason-useful" };
                let block = keeps.map(|it| language.block(it)).unwrap_or_default();
                clause!(
                    message,
                    ours = ours,
                    theirs = theirs,
                    more = more.to_string(),
                    block = block
                )
            }
            Reason::StepBack(pair)
            | Reason::GoodDraws(pair)
            | Reason::Upgrades(pair)
            | Reason::Dora(pair) => {
                clause!(own_key, ours = pair.this, theirs = pair.that)
            }
            Reason::Spare(Pair { this: spare, that: needed }) => {
                clause!(
                    own_key,
                    ours = our_tile,
                    theirs = their_tile,
                    spare = if spare == Role::Inner {
                        say!(language, "role-lone-inner")
                    } else {
                        language.role(spare)
                    },
                    needed = language.role(needed)
                )
            }
            Reason::NoProgress { shanten: left } | Reason::Redeal { shanten: left } => {
                clause!(own_key, shanten = shanten(left))
            }
            Reason::MeldsYaku { yaku } => clause!(own_key, yaku = language.yaku(yaku)),
            Reason::TakesDora { tile } => clause!(own_key, tile = tile.compact()),
            Reason::Yaku { yaku, this: ours, that: theirs } => {
                let message = match (ours, theirs) {
                    (0, None) => "reason-yaku-ready",
                    (_, None) => "reason-yaku-kept",
                    _ => "reason-yaku-nearer",
                };
                clause!(
                    message,
                    yaku = language.yaku(yaku),
                    ours = shanten(ours),
                    theirs = shanten(theirs.unwrap_or(0))
                )
            }
            Reason::Riichi { wait, declared, quiet } => {
                let message = match quiet {
                    None => "reason-riichi-for-yaku",
                    Some(quiet) if quiet == declared => "reason-riichi-at-limit",
                    Some(_) => "reason-riichi",
                };
                clause!(
                    message,
                    wait = language.wait(wait),
                    declared = declared.0,
                    quiet = quiet.unwrap_or_default().0
                )
            }
            Reason::Dama { wait, quiet, upgrades } => {
                let message = match quiet.filter(|_| !self.this.furiten) {
                    Some(_) => "reason-dama",
                    None if upgrades >= HOPEFUL_UPGRADES => "reason-dama-improving",
                    None => "reason-dama-plain",
                };
                clause!(
                    message,
                    wait = language.wait(wait),
                    quiet = quiet.unwrap_or_default().0,
                    count = upgrades
                )
            }
            Reason::CanFold { who, threat } => {
                clause!(own_key, threat = language.threat(who, threat))
            }
            Reason::Standing { place, behind, ahead, hands_after } => {
                let when = ["standing-last", "standing-next-to-last", "standing-early"]
                    [usize::from(hands_after.min(2))];
                let message = match (behind, ahead) {
                    (None, _) => "standing-first",
                    (_, None) => "standing-fourth",
                    _ => "standing-between",
                };
                let [behind, ahead] = [behind, ahead].map(|gap| gap.unwrap_or_default().0);
                clause!(
                    message,
                    when = clause!(when, count = hands_after),
                    place = language.place(place),
                    behind = behind,
                    ahead = ahead
                )
            }
            Reason::Danger(pair) | Reason::Win(pair) | Reason::Tenpai(pair) => {
                clause!(own_key, ours = percent(pair.this), theirs = percent(pair.that))
            }
            Reason::Loss(pair) | Reason::MeanWin(pair) => {
                clause!(own_key, ours = whole(pair.this), theirs = whole(pair.that))
            }
            Reason::Repeated { at } => clause!(own_key, at = at.to_string()),
            // The solo model, which has no network, gives no danger.
            Reason::Judgement if self.this.danger.is_none() => clause!("reason-searched"),
            Reason::Furiten
            | Reason::NoYaku
            | Reason::Closed
            | Reason::Kan
            | Reason::NoKan
            | Reason::TakesWin
            | Reason::Judgement
            | Reason::Level
            | Reason::RuleOfThumb
            | Reason::NotWeighed => clause!(own_key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Review, Timeline, noisy_game};
    use crate::game::Rules;
    use crate::tiles::{BySeat, Seat};

    /// A missing message or value is a debug assertion.
    #[test]
    fn every_reason_has_words_in_each_language() {
        let mut told = std::collections::BTreeSet::new();
        for seed in 0..12 {
            let timeline = Timeline::of(&noisy_game(seed), Rules::TENHOU, Seat::ALL[0]);
            for verdict in Review::of(timeline, &BySeat::default(), &Default::default()).verdicts {
                let Some(Comparison { gains, drawbacks }) = &verdict.comparison else { continue };
                for &reason in gains.iter().chain(drawbacks) {
                    let (this, that) = (verdict.best(), verdict.played().unwrap());
                    let [english, japanese] =
                        Language::ALL.map(|language| Teller { language, this, that }.tell(reason));
                    assert!(english.is_ascii() && !japanese.is_ascii(), "{english} / {japanese}");
                    told.insert(key("reason", reason));
                }
            }
        }
        assert!(told.len() >= 24, "{told:?}");
    }
}
