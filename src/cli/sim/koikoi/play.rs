//! Koi-koi at the terminal.

use console::{Style, style};

use crate::cli::sim::dialogue::{Talk, ask, say};
use crate::cli::ui::counted;
use crate::sims::koikoi::{Agent, Card, Cards, Choice, Event, Game, Kind, Round, Rules, View};
use crate::stats::Generator;

const USER: usize = 0;
const COMPUTER: usize = 1;
const SUBJECTS: [&str; 2] = ["You", "I"];
const CARDS_A_LINE: usize = 6;

pub(super) fn game(computer: Agent, rounds: u16, rng: &mut Generator) -> Talk {
    say("A card takes a table card of its month. Answer with a number, or type quit to leave.")?;
    let mut game = Game::new(computer.rules, rng);
    for number in 1..=rounds {
        let mut round = game.deal(rng);
        let dealer = SUBJECTS[round.view().player];
        say(style(format!("\nRound {number} of {rounds}. {dealer} go first.")).bold())?;
        play_round(&mut round, computer, rng)?;
        game.settle(&round);
        say(format!("Totals: you {}, me {}.", game.totals[USER], game.totals[COMPUTER]))?;
    }
    match game.leader() {
        Some(winner) => say(style(format!("\n{} win the game.", SUBJECTS[winner])).bold()),
        None => say(style("\nThe game is a tie.").bold()),
    }
}

fn play_round(round: &mut Round, computer: Agent, rng: &mut Generator) -> Talk {
    while !round.is_over() {
        let view = round.view();
        let choices = view.choices();
        let choice = match view.player {
            COMPUTER => computer.choose(view, &choices, rng),
            _ => ask_choice(view, &choices, computer.rules)?,
        };
        let event = round.apply(choice);
        narrate(event, round.view(), computer.rules)?;
    }
    let Some(win) = round.win() else { return say("The cards have run out, and nobody scores.") };
    let yaku = yaku(round.view(), win.player, computer.rules);
    let points = round.view().holding(win.player).points(computer.rules);
    let doubling = match win.score / points {
        1 => "",
        2 => ", doubled",
        _ => ", doubled twice",
    };
    let score = counted(win.score as u64, "point");
    say(style(format!("{} score {score}: {yaku}{doubling}.", SUBJECTS[win.player])).bold())
}

fn ask_choice(view: &View, choices: &[Choice], rules: Rules) -> Talk<Choice> {
    // Chaff of one month is alike, so choices that read the same are offered once.
    let mut menu: Vec<(String, Choice)> = Vec::new();
    for &choice in choices {
        let option = describe(choice, view, rules);
        if menu.iter().all(|(offered, _)| *offered != option) {
            menu.push((option, choice));
        }
    }
    match (view.turned(), &menu[..]) {
        (Some(_), &[(_, only)]) => return Ok(only),
        (Some(card), _) => say(format!("  The stock gives {}, with two matches.", named(card)))?,
        (None, _) => show_position(view, rules)?,
    }
    for (number, (option, _)) in (1..).zip(&menu) {
        say(format!("  {number:>2}  {option}"))?;
    }
    ask("Your choice:", |text| match text.parse::<usize>() {
        Ok(number) if (1..=menu.len()).contains(&number) => Ok(menu[number - 1].1),
        _ => Err(format!("type a number from 1 to {}", menu.len())),
    })
}

fn describe(choice: Choice, view: &View, rules: Rules) -> String {
    match choice {
        Choice::Lay { card, takes } if takes.is_empty() => named(card),
        Choice::Lay { card, takes } => format!("{} takes {}", named(card), listed(takes.iter())),
        Choice::Stop => format!("stop, and score {}", view.payout(rules)),
        Choice::KoiKoi => "koi-koi: play on, and the next yaku pays double to either side".into(),
    }
}

fn show_position(view: &View, rules: Rules) -> Talk {
    say("")?;
    for (player, label) in [(COMPUTER, "My pile"), (USER, "Your pile")] {
        let pile = view.captured[player];
        let shown: Cards = pile.iter().filter(|card| card.kind() != Kind::Chaff).collect();
        show_cards(label, shown)?;
        let counts = [Kind::Bright, Kind::Animal, Kind::Ribbon, Kind::Chaff].map(|kind| {
            format!("{} {}", kind.name(), pile.iter().filter(|card| card.kind() == kind).count())
        });
        let made = yaku(view, player, rules);
        let made = if made.is_empty() { made } else { format!("; yaku: {made}") };
        if !pile.is_empty() {
            say(format!("{:11}{}", "", style(format!("({}{made})", counts.join(", "))).dim()))?;
        }
    }
    show_cards("Table", view.table)?;
    show_cards("Your hand", view.hand)
}

fn show_cards(label: &str, cards: Cards) -> Talk {
    let cards: Vec<Card> = cards.iter().collect();
    let lines: Vec<_> =
        cards.chunks(CARDS_A_LINE).map(|line| listed(line.iter().copied())).collect();
    let lines = if lines.is_empty() { "-".to_owned() } else { lines.join(&format!("\n{:11}", "")) };
    say(format!("{label:<11}{lines}"))
}

fn narrate(Event { player, choice, from_stock }: Event, after: &View, rules: Rules) -> Talk {
    let subject = SUBJECTS[player];
    match choice {
        Choice::Lay { card, takes } => {
            let verb = if from_stock { "turn up" } else { "play" };
            let taken = if takes.is_empty() { "" } else { " and take " };
            say(format!("  {subject} {verb} {}{taken}{}.", named(card), listed(takes.iter())))
        }
        Choice::KoiKoi => {
            say(format!("  {subject} call koi-koi on {}!", yaku(after, player, rules)))
        }
        Choice::Stop => say(format!("  {subject} stop.")),
    }
}

fn yaku(view: &View, player: usize, rules: Rules) -> String {
    let made = view.holding(player).yaku(rules);
    made.map(|(yaku, points)| format!("{} {points}", yaku.name())).collect::<Vec<_>>().join(" + ")
}

fn listed(cards: impl Iterator<Item = Card>) -> String {
    cards.map(named).collect::<Vec<_>>().join(" ")
}

fn named(card: Card) -> String {
    let colour = match card.kind() {
        Kind::Bright => Style::new().yellow().bold(),
        Kind::Animal => Style::new().green(),
        Kind::Ribbon => Style::new().magenta(),
        Kind::Chaff => Style::new(),
    };
    colour.apply_to(card).to_string()
}
