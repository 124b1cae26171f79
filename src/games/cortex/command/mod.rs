//! Firefly's own commands.

mod answers;
mod downtime;
mod growth;
mod parts;
mod pool;
mod prep;
mod rolls;
mod sheets;
mod triggers;

pub use downtime::*;
pub use growth::*;
pub use parts::ask_rated;
pub(crate) use pool::roll_words;
pub use pool::{Suffix, bare_dice, owned, rollable};
pub(crate) use prep::PREP_KINDS;
pub use rolls::*;
pub use sheets::*;
pub use triggers::*;

use crate::command::{Group, Verb, verbs};

pub(crate) fn verbs(group: Group) -> Vec<Verb> {
    match group {
        Group::Rolling => verbs![
            set(),
            raise(),
            restake(),
            high(),
            low(),
            keep(),
            hero(),
            jinx(),
            opportunity(),
            stay(),
            fall(),
            recover(),
            trigger(),
            end_trigger(),
            timed(),
            stall()
        ],
        Group::Correcting => verbs![amend(), drop_die(), retype(), highest()],
        Group::Standing => verbs![
            points(),
            complication(),
            step(),
            asset(),
            extend(),
            grant(),
            scene_trait(),
            callback()
        ],
        Group::Turns => verbs![fight(), turn(), join(), leave()],
        Group::Characters => verbs![minor(), extra()],
        Group::Sheets => {
            verbs![add(), define(), interpret(), lock(), unlock(), highlight(), train()]
        }
        Group::Tools => verbs![job()],
        Group::Story | Group::Scenes | Group::Secrets | Group::Safety => Vec::new(),
    }
}
