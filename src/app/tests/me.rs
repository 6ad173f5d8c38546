use super::*;

/// The user's seat in each game.
fn own_seats(user: &User) -> Value {
    let games = user.ask("GET /app/games")["games"].take();
    games.as_array().unwrap().iter().map(|game| game["own"].clone()).collect()
}

#[test]
fn a_name_that_is_claimed_in_one_game_is_the_users_in_all() {
    let user = User::new();
    let id = user.add("1", ranked_game(1));
    user.add("2", SHORT_GAME);
    user.add("3", GAME);
    assert_eq!(own_seats(&user), json!([null, null, null]));
    user.ask(&format!("POST /app/games/{id}/me?seat=Ben"));
    user.ask(&format!("POST /app/games/{id}/me?seat=Chie"));
    assert_eq!(own_seats(&user.restarted()), json!([2, 2, null]));
    assert_eq!(user.ask("GET /app/games")["me"], json!(["Chie"]));
    user.ask("DELETE /app/me?name=Chie");
    assert_eq!(own_seats(&user), json!([null, null, null]));
}

#[test]
fn looking_at_another_player_changes_nothing() {
    let user = User::new();
    let id = user.add("game", ranked_game(1));
    user.ask("POST /app/me?name=Chie");
    let before = user.files();
    user.ask(&format!("POST /app/games/{id}?seat=0"));
    user.ask("POST /app/leaks?player=Ben");
    assert!(user.files() == before);
    assert_eq!(user.ask(&format!("GET /api/games/{id}/review"))["summary"]["name"], "Chie");
}

#[test]
fn a_name_that_several_players_have_is_claimed_for_its_game_alone() {
    let user = User::new();
    let id = user.add("game", ranked_game(1).replace("Ben", "Aoi"));
    user.ask(&format!("POST /app/games/{id}/me?seat=1"));
    assert_eq!((own_seats(&user), &user.ask("GET /app/games")["me"]), (json!([1]), &json!([])));
}

#[test]
fn damaged_names_are_a_warning_and_are_set_aside_for_new_ones() {
    let user = User::new();
    user.overwrite("me.json", "{half");
    assert!(user.ask("GET /app/games")["warnings"].to_string().contains("me.json is damaged"));
    user.ask("POST /app/me?name=Aoi");
    assert!(user.files().values().any(|bytes| bytes == b"{half"));
}
