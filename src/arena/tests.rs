//! Whether the intervals and verdicts are right as often as they claim.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::game::{Action, Board, Length};
use crate::policy::{Decision, PlayerSpec, Policy};
use crate::records::Tally;
use crate::stats::{Generator, generator};
use crate::tiles::{BySeat, Points, Seat};

/// Made-up matches, which are far quicker than real ones and have a known answer.
#[derive(Clone, Copy)]
struct Model {
    /// The share of sets in which the sides play alike, so that every game has the same ending.
    ties: f64,
    /// The share of other games that the challenger wins outright. Each is worth 1.5 places.
    gifts: f64,
}

impl Model {
    const EQUAL: Self = Self { ties: 0.0, gifts: 0.0 };
    const NEARLY_THE_SAME: Self = Self { ties: 0.95, gifts: 0.0 };

    fn play_set(self, standings: &mut Standings, dice: &mut Generator) {
        let mut scores = BySeat([40_000, 30_000, 20_000, 10_000].map(Points));
        let is_tied = dice.random_bool(self.ties);
        for challenger in Seat::ALL {
            if !is_tied {
                scores.0.shuffle(dice);
                if dice.random_bool(self.gifts) {
                    scores.0.sort_unstable_by(|a, b| b.cmp(a));
                    scores.0.swap(0, challenger.index());
                }
            }
            let (game, tallies) = (standings.games_entered(), BySeat::<Tally>::default());
            standings.enter(GameResult::new(game, scores, &tallies, BySeat::default()));
        }
    }

    /// How many matches in 1000 end as `is_counted` says. Each runs until `test` is settled, or
    /// for `sets`.
    fn per_mille(self, test: Test, sets: u64, is_counted: impl Fn(&Standings) -> bool) -> usize {
        let play = |seed| {
            let (mut standings, mut dice) = (Standings::new(Split::default()), generator(seed, 0));
            while standings.sets() < sets && !standings.settles(test) {
                self.play_set(&mut standings, &mut dice);
            }
            standings
        };
        (0..4000).map(play).filter(is_counted).count().div_ceil(4)
    }
}

#[test]
fn intervals_cover_the_true_placement_95_times_in_100() {
    let ahead = Model { ties: 0.5, gifts: 0.2 };
    for (model, truth, sets) in [(Model::EQUAL, 2.5, 8), (Model::EQUAL, 2.5, 60), (ahead, 2.35, 60)]
    {
        let covers = |standings: &Standings| {
            standings.ci95().is_some_and(|(low, high)| (low..=high).contains(&truth))
        };
        let covered = model.per_mille(Test::Fixed, sets, covers);
        assert!((935..=965).contains(&covered), "{covered} with {sets} sets");
    }
}

#[test]
fn the_sequential_test_keeps_both_error_rates() {
    let test = Test::Sequential { margin: 0.15 };
    let names_a_winner = |standings: &Standings| {
        matches!(standings.verdict(test), Verdict::Stronger | Verdict::Weaker)
    };
    for model in [Model::EQUAL, Model::NEARLY_THE_SAME] {
        let wrong = model.per_mille(test, u64::MAX, names_a_winner);
        assert!(wrong <= 50, "{wrong}");
    }
    // Both lead by exactly the margin, the second in one set out of ten.
    for model in [Model { ties: 0.0, gifts: 0.1 }, Model { ties: 0.9, gifts: 1.0 }] {
        let missed = model
            .per_mille(test, u64::MAX, |standings| standings.verdict(test) != Verdict::Stronger);
        assert!(missed <= 50, "{missed}");
    }
}

#[test]
fn a_few_lucky_sets_among_ties_give_no_verdict() {
    let has_verdict = |standings: &Standings| standings.verdict(Test::Fixed).more_games().is_none();
    assert_eq!(Model::NEARLY_THE_SAME.per_mille(Test::Fixed, 40, has_verdict), 0);
}

#[test]
fn the_games_said_to_be_needed_settle_that_lead_four_times_in_five() {
    let (mut pilot, mut dice) = (Standings::new(Split::default()), generator(3, 3));
    (0..200).for_each(|_| Model::EQUAL.play_set(&mut pilot, &mut dice));
    let Verdict::Open { more_games, lead } = pilot.verdict(Test::Fixed) else { panic!("{pilot}") };
    let model = Model { ties: 0.0, gifts: lead / 1.5 };
    let is_found = |standings: &Standings| standings.verdict(Test::Fixed) == Verdict::Stronger;
    let found = model.per_mille(Test::Fixed, pilot.sets() + more_games / 4, is_found);
    assert!((740..=900).contains(&found), "{found} for {lead} after {more_games}");
}

fn one_hand(challenger: impl Into<Entrant>) -> Arena {
    let greedy: PlayerSpec = "greedy".parse().unwrap();
    Arena::new(challenger, greedy).rules(Rules::default().with_length(Length::OneHand))
}

#[test]
fn luck_cancels_exactly_between_identical_players() {
    for split in [Split::OneAgainstThree, Split::TwoAgainstTwo] {
        let arena = Arena { split, ..one_hand("greedy".parse::<PlayerSpec>().unwrap()) };
        let standings = arena.play(39).unwrap();
        assert_eq!((standings.games(), standings.ci95()), (40, Some((2.5, 2.5))));
        let BySide { challenger, field } = standings.figures();
        assert!(challenger.wins.value() > 0.1 && challenger.wins.value() == field.wins.value());
    }
}

#[test]
fn a_policy_that_panics_or_cheats_is_counted_and_the_match_goes_on() {
    struct Unruly;
    impl Policy for Unruly {
        fn decide(&mut self, board: &Board) -> Decision {
            assert!(board.seat().index() > 0, "no luck as dealer");
            Action::NineTerminals.into()
        }
    }
    let standings = one_hand(|| Unruly).play(8).unwrap();
    let faults = &standings.figures().challenger.faults;
    assert_eq!((faults[&DropoutKind::Crash].count, faults[&DropoutKind::Illegal].count), (2, 6));
    assert_eq!(
        faults[&DropoutKind::Crash].first.to_string(),
        "East 1: it panicked: no luck as dealer"
    );
    assert_eq!((standings.games(), standings.faults()), (8, 8));
}

/// What a program in akochan's dialect would print, if it played as `spec` in seat 0 of game 0.
#[cfg(unix)]
fn akochans_answers(spec: &PlayerSpec, arena: &Arena) -> String {
    use crate::game::{Event, Table};
    use crate::mjai::Outgoing;

    let mut table = Table::new(arena.rules, arena.split.wall_seed(arena.seed, 0));
    let (mut lines, me) = (Vec::<Vec<String>>::new(), Seat::default());
    crate::policy::play_out(&mut table, &mut BySeat::from_fn(|_| spec.build()), |event, table| {
        if table.is_waiting_for(me) {
            let board = table.board(me);
            let reply = Outgoing::reply(spec.build().choose(board), board).finish();
            match event {
                Event::Riichi(_) | Event::Meld { .. } => lines.last_mut().unwrap().push(reply),
                _ => lines.push(vec![reply]),
            }
        }
    })
    .unwrap();
    lines.iter().map(|moves| format!("[{}]\n", moves.join(", "))).collect()
}

#[cfg(unix)]
#[test]
fn an_array_of_moves_carries_the_discard_after_a_riichi_or_a_call() {
    let spec: PlayerSpec = "greedy:noise=0.2".parse().unwrap();
    let inside = Arena::new(spec.clone(), spec.clone()).seed(1);
    let answers = akochans_answers(&spec, &inside);
    let is_followed =
        |kind| answers.lines().any(|line| line.contains(kind) && line.contains("dahai"));
    assert!(is_followed("reach") && (is_followed("chi") || is_followed("pon")));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, answers).unwrap();
    let command = format!("cmd:akochan:sh -c 'cat \"$0\"; cat >/dev/null' {:?}", file.path());
    let outside = Arena::new(Entrant::parse(&command).unwrap(), spec).seed(1);
    let result = |arena| game::play(arena, 0, &Stop::default()).unwrap().result;
    assert_eq!(result(&outside), result(&inside));
}
