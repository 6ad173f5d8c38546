//! Listing the cards, and scoring those that the user names.

use serde_json::{Map, json};

use super::Args;
use crate::cli::Outcome;
use crate::cli::sim::options::refusal;
use crate::cli::sim::report::Report;
use crate::cli::ui::{Table, counted};
use crate::sims::koikoi::{Card, Holding, Quirk, Rules, Yaku, parse_cards};

pub(super) fn list(args: &Args) -> Outcome {
    let mut table = Table::new(["card", "month", "flower", "kind"]);
    let mut json = Vec::new();
    for card in Card::deck() {
        let (name, month) = (card.to_string(), card.month());
        let (flower, kind) = (card.flower(), card.kind().name());
        json.push(json!({ "card": name, "month": month, "flower": flower, "kind": kind }));
        table.row([name.into(), month.into(), flower.into(), kind.into()]);
    }
    let notes = vec![
        "The month can be left out, or given as a number or a flower, and the kind can stand"
            .into(),
        "for the picture: moon, 8-moon, pampas-bright and aug-bright are one card.".into(),
    ];
    Report { title: "The hanafuda deck".into(), tables: vec![table], notes, json }
        .print(&args.options)
}

pub(super) fn score(args: &Args, rules: Rules) -> Outcome {
    let words = args.cards.iter().flat_map(|list| list.split([',', '、']));
    let names: Vec<&str> = words.flat_map(str::split_whitespace).collect();
    if names.len() > Card::deck().len() {
        return Err(refusal("a pile holds at most 48 cards"));
    }
    let cards = parse_cards(&names, rules.has(Quirk::Replacement))
        .map_err(|error| refusal(format!("{error}; --list shows the cards")))?;
    let holding = Holding::of(cards.iter().copied());
    let (points, score) = (holding.points(rules), holding.score(rules));

    let mut table = Table::new(["yaku", "points"]);
    holding.yaku(rules).for_each(|(yaku, points)| table.row([yaku.name().into(), points.into()]));
    table.row(["total".into(), points.into()]);
    if score > points {
        table.row(["doubled for 7 or more".into(), score.into()]);
    }
    let cards: Vec<_> = cards.iter().map(Card::to_string).collect();
    let yaku: Map<_, _> =
        holding.yaku(rules).map(|(yaku, points)| (key(yaku), points.into())).collect();
    let report = Report {
        title: format!(
            "Koi-koi, {}, {}",
            args.describe_rules(),
            counted(cards.len() as u64, "card")
        ),
        tables: vec![table],
        notes: vec![format!("Cards: {}", cards.join(" "))],
        json: vec![json!({ "cards": cards, "yaku": yaku, "points": points, "score": score })],
    };
    report.print(&args.options)
}

/// A yaku's name in JSON.
pub(super) fn key(yaku: Yaku) -> String {
    yaku.name().replace(' ', "_")
}
