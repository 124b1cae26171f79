//! A revert parses only the lines that may bear on it, and comes to the same as one that parses all.

use std::fs;

use stakes::{
    campaign::{
        history::{Actor, Mending},
        store::Folder,
        view::Audience,
    },
    session::Session,
};

use crate::{
    random_play::{self, RandomPlay},
    support::Table,
};

const STEPS: usize = 45;

#[test]
fn every_mending_of_random_play_comes_to_the_same_with_no_sieve() {
    let (mut done, mut refused) = (0, 0);
    for (rules, seed) in random_play::games().filter(|(_, seed)| seed % 3 == 1) {
        let ((table, mut sifted), mut play) = (random_play::table(rules), RandomPlay::new(seed));
        for _ in 0..STEPS {
            drop(play.step(&sifted.view(Audience::Gm)).take(&mut sifted, Actor::Gm));
        }
        sifted.finish_saving();
        let unchecked = without_checksums(&table.folder);
        let whole = unchecked.open();
        for number in 2..=sifted.entry() {
            for mending in [Mending::Revert(number), Mending::RevertRoll(number)] {
                let [ours, theirs] = [&sifted, &whole].map(|it| outcome(it, mending));
                assert_eq!(ours, theirs, "{rules:?}, seed {seed}, {mending:?}");
                done += usize::from(ours.is_ok());
                refused += usize::from(ours.is_err_and(|it| it.contains("has since")));
            }
        }
    }
    assert!(done >= 20 && refused >= 10, "only {done} and {refused}");
}

fn outcome(session: &Session, mending: Mending) -> Result<Vec<String>, String> {
    session.preview(mending, Actor::Gm).map(|it| it.lines()).map_err(|it| it.to_string())
}

/// A copy whose journal is as format 2 would have it, so that every line is parsed whole.
fn without_checksums(folder: &Folder) -> Table {
    let copy = Table::vacant();
    fs::create_dir_all(copy.folder.journal()).unwrap();
    fs::copy(folder.working_copy(), copy.folder.working_copy()).unwrap();
    for file in fs::read_dir(folder.journal()).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(file.path()).unwrap();
        let lines = text.lines().skip(1).map(|line| line.rsplit_once(" // ").unwrap().0);
        let lines: Vec<&str> = ["(format:2)"].into_iter().chain(lines).collect();
        fs::write(copy.folder.journal().join(file.file_name()), lines.join("\n") + "\n").unwrap();
    }
    copy
}
