//! What the screen does when the disk, the files or other programs do something.

use std::{fs, io, path::Path, sync::Arc};

use stakes::{
    campaign::{
        history::Actor,
        store::{Disk, Folder},
    },
    cli::runtime::driver::Leave,
    session::{Env, Session},
    table::RuleSet::Firefly,
};

use super::{Gm, sample};
use crate::{
    storage::disks::{FULL, Space, fail_if},
    support::Table,
};

fn on_a_full_disk() -> (Table, Space, Gm) {
    let (table, space) = (Table::sample(Firefly), Space::default());
    let mut gm = Gm::with(&table, Env { disk: space.disk(), ..table.env() }, Actor::Gm);
    space.set_full(true);
    gm.types("++").has("/characters/0/plot_points", 3).sees("NOT SAVED").sees(FULL);
    (table, space, gm)
}

#[test]
fn play_goes_on_under_a_banner_and_is_saved_when_there_is_room() {
    let (table, space, mut gm) = on_a_full_disk();
    gm.sees("W tries again").press('W').choose("Try again").sees("Still not saved").back_out();
    space.set_full(false);
    gm.driver.tick();
    gm.lacks("NOT SAVED");
    Gm::at(&table).has("/characters/0/plot_points", 3);
}

#[test]
fn the_banner_says_when_the_players_screen_can_be_neither_changed_nor_covered() {
    struct ReadOnly;
    impl Disk for ReadOnly {
        fn write(&self, _: &mut fs::File, _: &[u8]) -> io::Result<()> {
            fail_if(true)
        }
        fn truncate(&self, _: &fs::File, _: u64) -> io::Result<()> {
            fail_if(true)
        }
        fn remove(&self, _: &Path) -> io::Result<()> {
            fail_if(true)
        }
    }
    let table = Table::sample(Firefly);
    Gm::with(&table, Env { disk: Arc::new(ReadOnly), ..table.env() }, Actor::Gm)
        .press('+')
        .sees("FROZEN");
    on_a_full_disk().2.lacks("FROZEN");
}

#[test]
fn quitting_unsaved_asks_first_and_the_campaign_can_go_elsewhere() {
    let (table, space, mut gm) = on_a_full_disk();
    assert_eq!(gm.choose("quit").sees("Quit, with actions not saved?").left, None);
    let elsewhere = table.scratch.path().join("elsewhere");
    space.set_full(false);
    gm.choose("Save to another")
        .paste(elsewhere.to_str().unwrap())
        .enter()
        .sees("Saved in")
        .lacks("NOT SAVED");
    assert_eq!(gm.choose("quit").left, Some(Leave::Quit));
    assert_eq!(Session::open(Folder::new(elsewhere), table.env()).unwrap().entry(), gm.entry());

    assert_eq!(
        on_a_full_disk().2.control('c').sees("Quit, and lose them").control('c').left,
        Some(Leave::Quit)
    );
}

#[test]
fn other_programs_and_hand_edits_show_without_disturbing_what_is_typed() {
    let (table, mut gm) = sample(Firefly);
    gm.choose("write a note").types("Half a");
    table.run(&["pp teo: 4"]);
    let text = fs::read_to_string(table.folder.working_copy()).unwrap();
    fs::write(table.folder.working_copy(), text.replace("Wen Ashgrove", "Wen Birch")).unwrap();
    assert!(gm.driver.catch_up() && !gm.driver.catch_up());
    gm.sees("●●●●").sees("Wen Birch").answer(" note").sees("Half a note");
}

#[test]
fn a_garbled_file_gets_a_banner_and_an_offer_to_rebuild_it() {
    let (table, mut gm) = sample(Firefly);
    fs::write(table.folder.working_copy(), "(oops").unwrap();
    gm.press('+').sees("campaign.ron:1").sees("W mends the file");
    Gm::at(&table)
        .sees("Rebuild it from the journal")
        .choose("Rebuild")
        .sees("Rebuilt campaign.ron")
        .lacks("W mends");
    Gm::at(&table).has("/characters/0/plot_points", 2);
}

#[test]
fn a_conflict_copy_is_announced_for_as_long_as_it_is_there() {
    let (table, mut gm) = sample(Firefly);
    let copy = table.folder.path().join("campaign (conflicted copy).ron");
    fs::copy(table.folder.working_copy(), &copy).unwrap();
    gm.driver.tick();
    gm.types("++").sees("a sync tool's conflict copy").press('P').sees("conflict copy");
    fs::remove_file(copy).unwrap();
    gm.driver.tick();
    gm.lacks("conflict copy");
}

#[test]
fn another_copys_file_is_taken_only_when_the_gm_says_so() {
    for (choice, points) in [("Keep the table", 2), ("Take the table", 5)] {
        let ((table, mut gm), other) = (sample(Firefly), Table::sample(Firefly));
        other.run(&["pp marit: +2", "pp marit: +2"]);
        gm.press('+').driver.session.finish_saving();
        fs::copy(other.folder.working_copy(), table.folder.working_copy()).unwrap();
        gm.driver.tick();
        gm.sees("from another copy").has("/characters/0/plot_points", 2).press('W').choose(choice);
        gm.lacks("from another copy").has("/characters/0/plot_points", points);
    }
}
