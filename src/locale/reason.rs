//! A comparison as a coach would put it: the facts that decide it, one figure, and what it costs.

use super::{Language, key, percent, say, whole};
use crate::analysis::{Block, Candidate, Comparison, Cover, Pair, Reason, Role, Shape, Threat};
use crate::game::Action;
use crate::tiles::{Kind, Who, compact};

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
        let is_setting = |it: &Reason| matches!(it, Reason::InRiichi { .. });
        let facts = gains().filter(|it| it.is_fact() && !is_verdict(it) && !is_setting(it));
        let case = Vec::from_iter(facts.take(MOST_FACTS).chain(gains().find(|it| it.is_figure())));
        // Riichi against dama has told what both pay.
        let has_payments =
            case.iter().any(|it| matches!(it, Reason::Riichi { .. } | Reason::Dama { .. }));
        let is_news = |it: &&Reason| {
            !(has_payments && matches!(it, Reason::Riichi { .. } | Reason::Dama { .. }))
        };
        let drawback = comparison
            .drawbacks
            .iter()
            .filter(is_news)
            .min_by_key(|it| !matches!(it, Reason::SafeWait { .. }))
            .filter(|_| !case.is_empty());
        let is_untold = |setting: &Reason| {
            case.iter().chain(drawback).all(|&it| opponent(it) != opponent(*setting))
        };
        let settings = gains().filter(is_setting).filter(is_untold);
        let closing = gains().filter(|it| is_verdict(it) || !it.is_fact() && !it.is_figure());
        let teller = Teller { language: self, this: best, that: other };
        let mut clauses =
            Vec::from_iter(settings.chain(case.iter().copied()).map(|it| teller.tell(it)));
        let drawback = drawback.map(|&it| Teller { this: other, that: best, ..teller }.tell(it));
        clauses.extend(drawback.map(|text| say!(self, "drawback", text = text)));
        clauses.extend(closing.map(|it| teller.tell(it)));
        clauses
    }

    /// The shortest name that tells `view` from `other`.
    pub(super) fn subject(self, view: &Candidate, other: &Candidate) -> String {
        let thrown = view.discard.map(|tile| self.tile(tile));
        match (view.action, thrown.clone().filter(|_| view.discard != other.discard)) {
            (Action::Meld(meld), _) if view.action != other.action => {
                thrown.into_iter().fold(self.meld_in_words(&meld), |meld, tile| {
                    say!(self, "subject-call", meld = meld, tile = tile)
                })
            }
            (Action::Riichi, Some(tile)) if !other.is_riichi() => {
                say!(self, "subject-riichi", tile = tile)
            }
            (_, Some(tile)) if view.dama && other.is_riichi() => {
                say!(self, "subject-dama", tile = tile)
            }
            (_, Some(tile)) => say!(self, "subject-discard", tile = tile),
            _ if view.dama => say!(self, "move-dama"),
            (Action::Pass, _) => say!(self, "subject-pass"),
            (Action::North, _) => say!(self, "subject-north"),
            (Action::Win, _) => say!(self, "subject-win"),
            (Action::NineTerminals, _) => say!(self, "subject-abort"),
            (action, _) => self.action(action),
        }
    }

    fn threat(self, who: Who, is_dealer: bool, threat: Threat) -> String {
        let count = if let Threat::Melds(count) = threat { count } else { 0 };
        say!(
            self,
            key("threat", threat),
            side = say!(self, key("side", who)),
            who = self.who(who),
            count = count,
            role = if is_dealer { "dealer" } else { "other" }
        )
    }

    fn cover(self, cover: Cover) -> String {
        match cover {
            Cover::Honour(count) | Cover::NoRun(count) => {
                say!(self, key("cover", cover), count = count)
            }
            Cover::Wall(tile) | Cover::OneChance(tile) => {
                say!(self, key("cover", cover), tile = self.tile(tile))
            }
            _ => say!(self, key("cover", cover)),
        }
    }

    fn block(self, block: Block) -> String {
        let tiles = match block.shape {
            Shape::Pair | Shape::Triplet => self.tile(block.lowest),
            _ => compact(block.kinds().map(Into::into)),
        };
        say!(self, key("shape", block.shape), tiles = tiles)
    }

    fn role(self, role: Role) -> String {
        match role {
            Role::GuestWind(count) | Role::Yakuhai(count) | Role::NoRun(count) => {
                say!(self, key("role", role), count = count)
            }
            Role::Overlapped(tile) => say!(self, "role-overlapped", tile = self.tile(tile)),
            Role::Part(block) => say!(self, "role-part", block = self.block(block)),
            _ => say!(self, key("role", role)),
        }
    }
}

/// Whose threat a reason names.
fn opponent(reason: Reason) -> Option<Who> {
    use Reason::*;
    match reason {
        Safety { who, .. }
        | CanFold { who, .. }
        | SafeWait { who, .. }
        | InRiichi { who, .. }
        | EndsIppatsu { who, .. } => Some(who),
        _ => None,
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
        let [our_tile, their_tile] = [self.this, self.that]
            .map(|it| it.let_go().map(|tile| language.tile(tile)).unwrap_or_default());
        let (own_key, shanten) = (key("reason", reason), |shanten| language.shanten(shanten));
        match reason {
            Reason::Safety { who, is_dealer, threat, this: cover, that: risk } => {
                let message = match (cover, self.that.action) {
                    (Some(_), Action::North) => "reason-safety-of-north",
                    (Some(_), _) => "reason-safety",
                    (None, Action::Discard { .. }) => "reason-risk",
                    (None, _) => "reason-safety-of-pass",
                };
                let safe = cover.map(|it| language.cover(it)).unwrap_or_default();
                clause!(
                    message,
                    threat = language.threat(who, is_dealer, threat),
                    ours = our_tile,
                    theirs = their_tile,
                    safe = safe,
                    risk = language.cover(risk)
                )
            }
            Reason::SafeTile { tile, unseen } | Reason::SevenPairsWait { tile, unseen } => {
                clause!(own_key, tile = language.tile(tile), count = unseen, ours = our_tile)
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
                clause!(
                    "reason-ready",
                    ours = language.wait(ours),
                    pays = language.payout(self.this, true)
                )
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
                    more = language.kinds(more),
                    block = block
                )
            }
            Reason::StepBack(pair)
            | Reason::GoodDraws(pair)
            | Reason::Upgrades(pair)
            | Reason::Dora(pair) => {
                clause!(own_key, ours = pair.this, theirs = pair.that)
            }
            Reason::North(pair) => {
                let is_thrown = self.that.discard.is_some_and(|tile| tile.kind() == Kind::NORTH);
                let message = if is_thrown { "reason-north-thrown" } else { "reason-north" };
                clause!(message, ours = pair.this, theirs = pair.that)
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
            Reason::MeldsYaku { yaku } => clause!(own_key, yaku = language.yaku_in_words(yaku)),
            Reason::TakesDora { tile } => clause!(own_key, tile = language.tile(tile)),
            Reason::Yaku { yaku, this: ours, that: theirs } => {
                let message = match (ours, theirs) {
                    (0, None) => "reason-yaku-ready",
                    (_, None) => "reason-yaku-kept",
                    _ => "reason-yaku-nearer",
                };
                clause!(
                    message,
                    yaku = language.yaku_in_words(yaku),
                    ours = shanten(ours),
                    theirs = shanten(theirs.unwrap_or(0))
                )
            }
            Reason::Riichi { wait } => {
                let is_same_hand = self.this.discard == self.that.discard;
                let [ours, theirs] = [(self.this, !is_same_hand), (self.that, true)]
                    .map(|(of, tells_yaku)| language.payout(of, tells_yaku));
                clause!(own_key, wait = language.wait(wait), ours = ours, theirs = theirs)
            }
            Reason::Dama { wait, upgrades } => {
                let message = match self.this.live_wins().any(|it| it.ron.is_some()) {
                    true => "reason-dama",
                    false if upgrades >= HOPEFUL_UPGRADES => "reason-dama-improving",
                    false => "reason-dama-plain",
                };
                let [ours, theirs] = [(self.this, true), (self.that, false)]
                    .map(|(of, tells_yaku)| language.payout(of, tells_yaku));
                clause!(
                    message,
                    wait = language.wait(wait),
                    ours = ours,
                    theirs = theirs,
                    count = upgrades
                )
            }
            Reason::Pays => {
                let [ours, theirs] = [self.this, self.that].map(|of| language.payout(of, true));
                clause!(own_key, ours = ours, theirs = theirs)
            }
            Reason::Reaches => {
                let [ours, theirs] = [self.this, self.that].map(|of| language.places_reached(of));
                let message = match theirs.as_str() {
                    "" => "reason-reaches",
                    same if same == ours => "reason-reaches-alike",
                    _ => "reason-reaches-further",
                };
                clause!(message, ours = ours, theirs = theirs)
            }
            Reason::SafeWait { who, is_dealer, kinds } => {
                let threat = language.threat(who, is_dealer, Threat::Riichi);
                clause!(
                    own_key,
                    threat = threat,
                    tiles = language.kinds(kinds),
                    count = kinds.len()
                )
            }
            Reason::InRiichi { who, is_dealer } | Reason::EndsIppatsu { who, is_dealer } => {
                clause!(own_key, threat = language.threat(who, is_dealer, Threat::Riichi))
            }
            Reason::CanFold { who, is_dealer, threat } => {
                clause!(own_key, threat = language.threat(who, is_dealer, threat))
            }
            Reason::Standing { place, behind, ahead, hands_after } => {
                let when = ["standing-last", "standing-next-to-last", "standing-early"]
                    [usize::from(hands_after.min(2))];
                let message = match (behind, ahead) {
                    (None, _) => "standing-first",
                    (_, None) => "standing-bottom",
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
            Reason::Judgement if self.this.let_go().is_some() && self.this.danger.is_none() => {
                clause!("reason-searched")
            }
            Reason::Furiten
            | Reason::NoYaku
            | Reason::Closed
            | Reason::RiichiLater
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
    use crate::analysis::{Review, Timeline, noisy_game_under};
    use crate::game::Rules;
    use crate::tiles::{BySeat, Seat};

    /// A missing message or value is a debug assertion.
    #[test]
    fn every_reason_has_words_in_each_language() {
        let mut told = std::collections::BTreeSet::new();
        let games = |rules| (0..12).map(move |seed| (rules, seed));
        for (rules, seed) in games(Rules::TENHOU).chain(games(Rules::TENHOU_SANMA)) {
            let timeline = Timeline::of(&noisy_game_under(rules, seed), rules, Seat::ALL[0]);
            for verdict in Review::of(timeline, &BySeat::default(), &Default::default()).verdicts {
                let Some(Comparison { gains, drawbacks }) = &verdict.comparison else { continue };
                for &reason in gains.iter().chain(drawbacks) {
                    let (this, that) = (verdict.best(), verdict.played().unwrap());
                    let [english, others @ ..] =
                        Language::ALL.map(|language| Teller { language, this, that }.tell(reason));
                    assert!(
                        english.is_ascii() && others.iter().all(|it| !it.is_ascii()),
                        "{others:?}"
                    );
                    let numbered_honour =
                        |text: &str| (1..=7).any(|it| text.contains(&format!("{it}z")));
                    assert!(
                        !numbered_honour(&english) && !others.iter().any(|it| numbered_honour(it)),
                        "{english}"
                    );
                    told.insert(key("reason", reason));
                }
            }
        }
        assert!(told.len() >= 25 && told.contains("reason-north"), "{told:?}");
    }
}
