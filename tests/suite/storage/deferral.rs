//! A screen's action waits for the journal alone, unless the players are seeing too much.

use std::{sync::Mutex, time::Duration};

use super::{
    disks::{Step, stepped},
    *,
};

fn run(screen: &mut Session, command: &str) {
    screen.run(command, Actor::Gm).unwrap_or_else(|error| panic!("{command}: {error}"));
}

#[test]
fn an_action_is_one_write_and_one_sync_and_the_rest_is_done_once() {
    let (table, steps) = (small_table(), Arc::new(Mutex::new(Vec::new())));
    let record = steps.clone();
    let mut screen = screen_on(
        &table,
        stepped(move |step| {
            let is_whole = !matches!(step, Step::MidWrite | Step::LastByte);
            record.lock().unwrap().extend(is_whole.then_some(step));
            Ok(())
        }),
    );
    let taken = || format!("{:?}", std::mem::take(&mut *steps.lock().unwrap()));
    for command in ["pp gm: 5", "reveal boss"] {
        run(&mut screen, command);
        assert_eq!(taken(), "[Write, Sync]");
        screen.finish_saving();
        taken();
    }
    ["pp gm: 6", "pp gm: 7"].iter().for_each(|command| run(&mut screen, command));
    assert_eq!(taken(), "[Write, Sync, Write, Sync]");
    screen.finish_saving();
    assert_eq!(taken(), "[Write, Rename, Write, Sync, Rename]");
    screen.finish_saving();
    assert_eq!(taken(), "[]");
    assert!(table.folder.players_are_shown(&screen.public()));
    assert_has(&read(table.folder.working_copy()), "bank: 7");
}

#[test]
fn whatever_hides_or_pauses_reaches_the_players_file_at_once() {
    let routes = [
        ("reveal boss", "hide boss"),
        ("reveal boss", "rename boss: Stranger"),
        ("reveal boss", "remove boss"),
        ("note Oops", "undo"),
        ("note Oops", "hide oops"),
        ("note Oops", "strike oops"),
        ("scene Dock; note Oops", "rewind"),
        ("clock Alarm: 4", "hide alarm"),
        ("clock Alarm: 4", "secret clock Alarm: 6"),
        ("reveal boss; hide boss; undo", "redo"),
        ("note Oops", "pause"),
    ];
    for (shown, hiding) in routes {
        let table = small_table();
        let mut screen = screen(&table);
        shown.split("; ").for_each(|command| act(&mut screen, command));
        let before = screen.public();
        run(&mut screen, hiding);
        assert!(screen.public() != before, "{hiding}");
        assert!(table.folder.players_are_shown(&screen.public()), "{hiding}");
    }
}

#[test]
fn so_does_a_hand_edit_that_an_action_takes_up() {
    let table = small_table();
    let mut screen = screen(&table);
    act(&mut screen, "reveal boss");
    edit(&table, "role: Major", "role: Major, hidden: true");
    run(&mut screen, "pp gm: 5");
    assert!(!read(table.folder.players()).contains("Boss"));
}

#[test]
fn closing_finishes_and_a_held_lock_only_puts_it_off() {
    let table = small_table();
    let mut screen = screen(&table);
    run(&mut screen, "pp gm: 5");
    let lock = table.folder.lock(Duration::ZERO).unwrap();
    screen.finish_saving();
    assert_has(&read(table.folder.working_copy()), "bank: 1");
    drop((lock, screen));
    assert_has(&read(table.folder.working_copy()), "bank: 5");
}

#[test]
fn a_command_waits_its_turn_to_finish_as_the_next_may_be_refused_and_write_nothing() {
    let table = small_table();
    let env = Env { defers: true, patience: Duration::from_secs(60), ..table.env() };
    let mut command = Session::open(table.folder.clone(), env).unwrap();
    run(&mut command, "pp gm: 5");
    let lock = table.folder.lock(Duration::ZERO).unwrap();
    let other = std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(200));
        drop(lock);
    });
    command.finish_saving();
    assert_has(&read(table.folder.working_copy()), "bank: 5");
    assert!(table.folder.players_are_shown(&command.public()));
    other.join().unwrap();
}

#[test]
fn finishing_late_does_not_show_what_another_program_has_hidden() {
    let table = small_table();
    let mut screen = screen(&table);
    run(&mut screen, "reveal boss");
    table.run(&["hide boss"]);
    screen.finish_saving();
    assert!(!read(table.folder.players()).contains("Boss"));
    assert!(screen.refresh().unwrap());
    assert_eq!(screen.take_warnings(), [""; 0]);
}

#[test]
fn the_players_file_has_only_the_end_of_a_log_of_long_notes_and_shared_mode_has_it_all() {
    let table = small_table();
    let mut screen = screen(&table);
    for number in 1..=6 {
        act(&mut screen, &format!("note Part {number}. {}", "風".repeat(9000)));
    }
    let shown = stakes::campaign::store::read_players(&table.folder.players()).unwrap();
    let starts: Vec<&str> = shown.log.iter().map(|line| &line.text[..6]).collect();
    assert_eq!(starts, ["Part 4", "Part 5", "Part 6"]);
    assert!(screen.view(Audience::Players).log.iter().any(|it| it.text.starts_with("Part 1")));
}
