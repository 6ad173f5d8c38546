//! Every claim of every reason in thousands of decisions, against a count of the tiles made apart
//! from the engine.

mod claims;
mod naive;
mod table;
mod terms;
mod wins;

use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::analysis::{
    Candidate, Grade, Question, Review, Timeline, Verdict, discard, noisy_game, noisy_game_under,
};
use crate::game::{Board, Event, Length, Rules, Setup};
use crate::locale::Language;
use crate::policy::PlayerSpec;
use crate::search::SearchRoot;
use crate::tiles::BySeat;
use crate::tiles::literal::{hand, tile};

#[derive(Debug, Default)]
struct Checked {
    comparisons: usize,
    winning_tiles: usize,
    mistakes: usize,
    unexplained: usize,
    kinds: BTreeSet<String>,
}

impl Checked {
    fn add_game(&mut self, events: &[Event], rules: Rules) {
        for seat in rules.players.seats() {
            let review = Review::of(
                Timeline::of(events, rules, seat),
                &BySeat::default(),
                &Default::default(),
            );
            for (moment, verdict) in review.timeline.moments().zip(&review.verdicts) {
                let others = review
                    .verdicts
                    .iter()
                    .filter(|it| it.at.hand == verdict.at.hand && it.at != verdict.at);
                let (so_far, board) = (&events[..=moment.event], &moment.scene.board);
                self.add(&table::Table::of(so_far, board, others.collect()), verdict);
            }
        }
    }

    fn add(&mut self, table: &table::Table<'_>, verdict: &Verdict) {
        let Some((comparison, played)) = verdict.comparison.as_ref().zip(verdict.played()) else {
            return;
        };
        let (best, command) = (verdict.best(), verdict.command());
        for (reasons, this, that) in
            [(&comparison.gains, best, played), (&comparison.drawbacks, played, best)]
        {
            for &reason in reasons {
                assert!(
                    table.bears_out(reason, this, that),
                    "{reason:?}: {this} against {that} in {command}"
                );
                self.kinds.insert(serde_json::to_value(reason).unwrap()["kind"].to_string());
            }
            if let Some(wins) = this.wins.as_ref().filter(|_| !this.is_kan()) {
                let wins = Vec::from_iter(wins.iter().filter(|it| it.live > 0).cloned());
                assert_eq!(wins, table.wins(this), "{this} in {command}");
                self.winning_tiles += wins.len();
            }
        }
        let [english, others @ ..] =
            Language::ALL.map(|language| language.verdict(verdict).unwrap());
        for text in others {
            assert_eq!(payments_in(&text), payments_in(&english), "{english} / {text}");
        }
        self.comparisons += 1;
        if matches!(verdict.grade, Grade::Mistake | Grade::Blunder) {
            let explains = |it: &Reason| it.is_fact() && !matches!(it, Reason::InRiichi { .. });
            self.mistakes += 1;
            self.unexplained += usize::from(!comparison.gains.iter().any(explains));
        }
    }
}

/// The amounts of points in a sentence: the numbers of four digits or more that name no tiles.
fn payments_in(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut amounts =
        Vec::from_iter(words.filter(|word| word.len() >= 4 && word.parse::<u32>().is_ok()));
    amounts.sort_unstable();
    amounts
}

#[test]
fn every_claim_is_true_and_nearly_every_mistake_gets_one() {
    let mut checked = Checked::default();
    (0..17).for_each(|seed| {
        checked.add_game(&noisy_game(seed), Rules::TENHOU.with_length(Length::East));
    });
    assert!(checked.comparisons > 2000 && checked.kinds.len() >= 30, "{checked:?}");
    assert!(
        checked.winning_tiles > 300 && checked.unexplained * 50 < checked.mistakes,
        "{checked:?}"
    );
}

#[test]
fn every_claim_is_true_among_three() {
    let (mut checked, rules) = (Checked::default(), Rules::TENHOU_SANMA.with_length(Length::East));
    (0..17).for_each(|seed| checked.add_game(&noisy_game_under(rules, seed), rules));
    eprintln!("{checked:?}");
    assert!(checked.comparisons > 1000 && checked.winning_tiles > 200, "{checked:?}");
    assert!(checked.kinds.len() >= 30 && checked.kinds.contains("\"north\""), "{checked:?}");
}

/// `OSHIHIKI_LOGS` may name a folder of Tenhou's games to check instead.
#[test]
fn every_claim_is_true_of_saved_games() {
    let (mut checked, own) =
        (Checked::default(), concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/review.mjson"));
    for record in crate::read_logs(std::env::var_os("OSHIHIKI_LOGS").unwrap_or(own.into())) {
        let record = record.unwrap();
        checked.add_game(&record.events, record.rules);
    }
    eprintln!("{checked:?}");
    assert!(checked.comparisons > 50, "{checked:?}");
}

/// The advice on a typed position, in English.
fn advice(hand: &str, keys: serde_json::Value) -> String {
    let question = Question { hand: hand.into(), ..serde_json::from_value(keys).unwrap() };
    Language::English
        .advice(&discard(&question.setup().unwrap(), &question.settings().unwrap()).unwrap())
}

#[test]
fn each_winning_tile_has_its_own_payment() {
    let text = advice("234678m44p345s77z9s", json!({"wind": "S", "turn": 7}));
    assert!(text.contains("riichi pays 1300 on 4p and 2600 on chun by ron"), "{text}");
    assert!(
        text.contains("dama pays 1300 on chun (a chun triplet) by ron, with no yaku to ron on 4p"),
        "{text}"
    );
}

#[test]
fn only_tiles_that_win_are_live() {
    let keys = json!({"meld": ["123s"], "wind": "S", "dora": "9s", "turn": 9});
    let text = advice("678m67p67899s3m", keys);
    assert!(
        text.contains("5-8p (4 live, with no yaku on 5p), and pays 3900 on 8p (sanshoku)"),
        "{text}"
    );
}

#[test]
fn the_last_hand_names_each_tiles_place_and_a_dama_that_can_hold_out_is_no_sure_loss() {
    let keys = json!({"round": "S", "kyoku": 4, "wind": "S", "scores": "19000,29000,19000,33000", "turn": 9, "dora": "6z"});
    let text = advice("12345678p234m05s4z", keys);
    assert!(
        text.contains("36p leaves you 1st at best (2nd at worst) and 9p leaves you 1st"),
        "{text}"
    );
    assert!(text.contains("too close to be sure of"), "{text}");
}

#[test]
fn a_wait_that_is_genbutsu_to_the_dealers_riichi_is_told() {
    let keys =
        json!({"wind": "S", "dora": "2m", "turn": 10, "river": ["left=1z9m4z5s9p2s1m7z3z*"]});
    let text = advice("234m067p34567s88p3z", keys);
    assert!(
        text.contains(
            "waits quietly on 25s, which are genbutsu to the dealer's riichi on the left"
        ),
        "{text}"
    );
}

/// What the tiles alone say for the first of two named moves, as data and in English.
fn case_for(setup: &Setup, names: [&str; 2]) -> (Vec<Reason>, String) {
    let board = Board::from_setup(setup).unwrap();
    let decision = PlayerSpec::default().build().decide(&board);
    let views = Candidate::on_board(&board, decision.candidates());
    let [this, that] =
        names.map(|name| views.iter().find(|it| it.to_string() == name).expect(name));
    let context =
        Context { root: &SearchRoot::of(&board), board: Some(&board), knows_scores: false };
    let comparison = context.compare(this, that, false);
    let [english, ..] = Language::ALL.map(|it| it.comparison(&comparison, this, that));
    (comparison.gains, english)
}

#[test]
fn an_abort_names_the_hand_that_it_gives_up() {
    let setup = Setup { draws: 17, ..Setup::new(hand("159m159p1569s123z5p")) };
    let (gains, text) = case_for(&setup, ["nine terminals", "discard 5m"]);
    assert!(gains.contains(&Reason::Redeal { shanten: 4 }), "{gains:?}");
    assert!(text.contains("trades a 4-shanten hand for a new deal"), "{text}");
}

#[test]
fn seven_pairs_keeps_the_lone_tile_that_lies_further_out() {
    let setup = Setup::new(hand("1133m55699p77s5s34z"));
    let (gains, text) = case_for(&setup, ["discard 5s", "discard W"]);
    assert!(gains.contains(&Reason::SevenPairsWait { tile: tile("3z"), unseen: 3 }), "{gains:?}");
    assert!(text.contains("West (3 unseen) makes a better wait than 5s"), "{text}");
    let (gains, _) = case_for(&setup, ["discard W", "discard 5s"]);
    assert!(!gains.iter().any(|it| matches!(it, Reason::SevenPairsWait { .. })), "{gains:?}");
}

#[test]
fn a_call_for_chanta_is_not_without_a_yaku() {
    let offer = Some((Who::Left, tile("1p").into()));
    let setup = Setup { offer, ..Setup::new(hand("12799m23p789s335z")) };
    let (gains, _) = case_for(&setup, ["pass", "chi 123p, discard P"]);
    assert!(gains.contains(&Reason::Closed) && !gains.contains(&Reason::NoYaku), "{gains:?}");
    let (gains, _) =
        case_for(&Setup::new(hand("12378m6789p1789s4p")), ["discard 4p", "discard 1s"]);
    let junchan = Reason::Yaku { yaku: Yaku::Junchan, this: 1, that: Some(2) };
    assert!(gains.contains(&junchan), "{gains:?}");
}

fn among_three(position: &str, names: [&str; 2]) -> String {
    let question = Question::typed(&format!("{position} rules=tenhou-sanma"));
    case_for(&question.setup().unwrap(), names).1
}

#[test]
fn a_north_is_told_by_its_dora_and_its_replacement() {
    // A west indicator makes each north two.
    let position = "99m23467p2349s114z north=1 indicator=3z turn=4";
    let text = among_three(position, ["set north aside", "discard N"]);
    assert!(
        text.contains("makes 4 dora, where discarding it draws nothing and leaves 2"),
        "{text}"
    );
    let text = among_three(position, ["set north aside", "discard 9s"]);
    assert!(text.contains("makes 4 dora against 3"), "{text}");
    let text = among_three("99m234678p23s1114z turn=4", ["set north aside", "riichi, discard N"]);
    assert!(text.contains("riichi can still follow") && !text.contains("pays"), "{text}");
}

#[test]
fn a_north_may_be_needed_or_dangerous_and_ends_an_ippatsu() {
    let text = among_three("9m234678p23s11144z turn=4", ["discard 9m", "set north aside"]);
    assert!(text.contains("leaves the hand ready"), "{text}");
    let position = "99m23467p2349s114z river=left=2z5z8p1p9s* river=right=7z7z6z1s1s";
    let text = among_three(position, ["set north aside", "discard 9s"]);
    assert!(text.contains("ends the ippatsu of the riichi on the left"), "{text}");
    assert!(text.contains("a North can be won on as it is set aside"), "{text}");
}
