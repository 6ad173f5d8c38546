use super::*;

fn answer_to(view: &Value) -> Value {
    let problem = &view["problem"];
    json!({"move": problem["choices"][0]["move"], "id": problem["id"]})
}

fn next_mistake(user: &User) -> Value {
    user.post("/app/practice", json!({"own": true, "next": true}))
}

/// Answers the user's own mistakes with their last choices, until one is missed.
pub(super) fn miss(user: &User) {
    let answer = || {
        let problem = &next_mistake(user)["problem"];
        let choice = problem["choices"].as_array().unwrap().last().unwrap();
        json!({"move": choice["move"], "id": problem["id"]})
    };
    while user.post("/app/practice/answer", answer())["wrong"] == 0 {}
}

#[test]
fn an_answer_counts_once_and_only_for_the_problem_that_it_names() {
    let user = User::new();
    let pose =
        |topic| user.post("/app/practice", json!({"own": false, "topic": topic, "next": false}));
    let (first_tab, second_tab) = (pose("efficiency"), pose("defence"));
    let mut stray = answer_to(&second_tab);
    stray["id"] = first_tab["problem"]["id"].clone();
    user.refusal(409, "POST /app/practice/answer", stray);
    let marked = user.post("/app/practice/answer", answer_to(&second_tab));
    user.refusal(409, "POST /app/practice/answer", answer_to(&second_tab));
    assert_eq!(marked["right"].as_u64().unwrap() + marked["wrong"].as_u64().unwrap(), 1);
}

#[test]
fn a_game_with_no_mistake_left_is_not_reviewed_again() {
    let user = User::new();
    user.ask(&format!("POST /app/games/{}/me?seat=2", user.add("game", ranked_game(1))));
    let mut answered = 0;
    while let view @ Value::Object(_) = next_mistake(&user)
        && view["problem"]["again"] == false
    {
        user.post("/app/practice/answer", answer_to(&view));
        answered += 1;
    }
    assert!(answered > 0);
    let user = user.restarted();
    user.memory.logs_read.store(0, Ordering::Relaxed);
    let none = user.post("/app/practice", json!({"own": true, "topic": "call", "next": true}));
    assert_eq!(
        (&none["problem"], user.memory.logs_read.load(Ordering::Relaxed)),
        (&Value::Null, 0)
    );
}

#[test]
fn practice_goes_on_past_a_damaged_game_or_score_and_says_so() {
    let user = User::new();
    let (sound, spoilt) = (user.add("sound", ranked_game(1)), user.add("spoilt", SHORT_GAME));
    for id in [&sound, &spoilt] {
        user.ask(&format!("POST /app/games/{id}/me?seat=2"));
    }
    user.overwrite(&format!("games/{spoilt}.mjson"), "");
    user.overwrite("practice.json", "{half");
    let view = next_mistake(&user);
    let warnings = view["warnings"].to_string();
    assert!(view["problem"].is_object());
    assert!(warnings.contains("practice.json is damaged") && warnings.contains("spoilt: "));
    assert!(user.files().values().any(|bytes| bytes == b"{half"));
}
