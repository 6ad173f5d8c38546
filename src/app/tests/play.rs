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
