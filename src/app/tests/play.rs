use super::*;

fn move_in(view: &Value) -> Value {
    json!({"move": view["choices"][0]["move"], "id": view["id"], "at": view["at"]})
}

pub(super) fn first_move(user: &User, view: &Value) -> Value {
    user.post("/app/play/move", move_in(view))
}

#[test]
fn a_move_counts_only_in_the_game_and_at_the_moment_that_it_names() {
    let user = User::new();
    let start = json!({"length": "east", "seed": 1});
    let old = user.post("/app/play", start.clone());
    assert!(user.refusal(409, "POST /app/play", start.clone()).contains("in play already"));
    let leave = format!("DELETE /app/play?id={}", old["id"].as_str().unwrap());
    user.ask(&leave);

    let new = user.post("/app/play", start);
    assert_eq!((&new["at"], &new["choices"]), (&old["at"], &old["choices"]));
    user.refusal(409, "POST /app/play/move", move_in(&old));
    user.refusal(409, &leave, json!({}));
    let moved = first_move(&user, &new);
    user.refusal(409, "POST /app/play/move", move_in(&new));
    assert_eq!(user.restarted().ask("GET /app/play"), moved);
}

#[test]
fn a_played_game_is_stored_with_its_date_and_stays_deleted() {
    let user = User::new();
    let mut view = user.post("/app/play", json!({"length": "one", "seed": 1}));
    while !view["step"].is_null() {
        view = first_move(&user, &view);
    }
    assert_eq!(user.listed("id"), [view["game"].clone()]);
    assert_eq!(user.listed("date"), ["2033-05-18T03:33:20+00:00"]);
    user.ask(&format!("DELETE /api/games/{}", view["game"].as_str().unwrap()));
    assert!(user.ask("GET /app/play")["game"].is_null());
    assert!(user.listed("id").is_empty());
}

#[test]
fn a_damaged_game_in_play_is_named_and_set_aside_for_a_new_one() {
    let user = User::new();
    user.overwrite("play.json", "{half");
    assert!(user.refusal(409, "GET /app/play", json!({})).starts_with("play.json is damaged"));
    user.post("/app/play", json!({"length": "east"}));
    assert!(user.files().values().any(|bytes| bytes == b"{half"));
}

/// Follows the hints until `is_there`, or to the end of the game.
fn follow_hints(user: &User, start: Value, is_there: impl Fn(&Value) -> bool) -> Value {
    let mut view = user.post("/app/play?hints=true", start);
    while !view["step"].is_null() && !is_there(&view) {
        let best = view["step"]["decision"]["candidates"][0]["move"].as_str().unwrap();
        // A call's discard is chosen after it.
        let names = view["choices"].as_array().unwrap().iter().map(|it| it["move"].as_str());
        let name = names.flatten().filter(|name| best.starts_with(name)).max_by_key(|it| it.len());
        let chosen = json!({"move": name, "id": view["id"], "at": view["at"]});
        view = user.post("/app/play/move?hints=true", chosen);
    }
    view
}

fn choice_of<'a>(view: &'a Value, action: &str) -> Option<&'a Value> {
    view["choices"].as_array()?.iter().find(|choice| choice["action"] == action)
}

#[test]
fn a_riichi_is_declared_together_with_its_discard() {
    let user = User::new();
    let start = json!({"length": "half", "seed": 1});
    let view = follow_hints(&user, start, |view| choice_of(view, "riichi").is_some());
    let riichi = choice_of(&view, "riichi").unwrap();
    let chosen = json!({"move": riichi["move"], "id": view["id"], "at": view["at"]});
    let next = user.post("/app/play/move", chosen);
    let step = next["endings"].get(0).unwrap_or(&next["step"]);
    let river = step["scene"]["players"][1]["river"].as_array().unwrap();
    let sideways = river.iter().find(|discard| discard["riichi"] == true).unwrap();
    assert_eq!(sideways["tile"], riichi["discard"]);
}

#[test]
fn the_final_placings_hold_every_point() {
    let user = User::new();
    let view = follow_hints(&user, json!({"length": "one", "seed": 2}), |_| false);
    let standings = view["standings"].as_array().unwrap();
    let scores = Vec::from_iter(standings.iter().map(|it| it["score"].as_i64().unwrap()));
    assert!(scores.is_sorted_by(|a, b| a >= b) && scores.iter().sum::<i64>() == 100_000);
    assert_eq!(view["names"], json!(["Bot 2", "Bot 3", "You", "Bot 1"]));
}

#[test]
fn a_game_of_three_is_resumed_sets_norths_aside_and_is_stored_as_such() {
    let user = User::new();
    let start = json!({"length": "east", "players": 3, "seed": 2});
    let view = follow_hints(&user, start, |view| choice_of(view, "north").is_some());
    assert_eq!(view["names"], json!(["Bot 1", "Bot 2", "You"]));
    assert_eq!(user.restarted().ask("GET /app/play?hints=true"), view);
    let north = &choice_of(&view, "north").unwrap()["move"];
    let mut view =
        user.post("/app/play/move", json!({"move": north, "id": view["id"], "at": view["at"]}));
    let step = view["endings"].get(0).unwrap_or(&view["step"]);
    assert_eq!(step["scene"]["players"][2]["norths"], 1);
    while !view["step"].is_null() {
        view = first_move(&user, &view);
    }
    assert_eq!(view["standings"].as_array().unwrap().len(), 3);
    assert_eq!((user.listed("players"), user.listed("faults")), (vec![json!(3)], vec![json!([])]));
    let review = user.ask(&format!("POST /app/games/{}", view["game"].as_str().unwrap()));
    assert_eq!(review["review"]["standings"], view["standings"]);
    assert_eq!(review["review"]["names"], view["names"]);
}
