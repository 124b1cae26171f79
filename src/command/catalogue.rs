//! The one table of commands, under the headings of the manual. A new command is a function, and a
//! place in one of these lists.

use super::{
    Verb, characters as who, group::Group, mending, pages, plans, safety, scenes, story, tools,
};
use crate::table::RuleSet;

/// Lists commands, whatever their arguments.
macro_rules! verbs {
    ($($command:expr),* $(,)?) => { vec![$($crate::command::Verb::from($command)),*] };
}
pub(crate) use verbs;

/// Every command of a game.
pub fn available(rules: RuleSet) -> impl Iterator<Item = Verb> {
    Group::ALL.into_iter().flat_map(move |group| group.verbs(rules))
}

impl Group {
    pub fn verbs(self, rules: RuleSet) -> Vec<Verb> {
        rules.game().verbs(self).into_iter().chain(self.shared(rules)).collect()
    }

    /// Those that every game has.
    pub(super) fn shared(self, rules: RuleSet) -> Vec<Verb> {
        match self {
            Self::Rolling => verbs![story::settle()],
            Self::Correcting | Self::Standing | Self::Turns => Vec::new(),
            Self::Characters => verbs![
                who::pc(rules),
                who::rollup(),
                who::npc(rules),
                who::opponent(),
                who::ship(rules),
                who::rival(rules),
                who::copy(),
                who::rename(),
                who::recast(),
                who::player(),
                who::away(),
                who::back(),
                who::retire(),
                who::out(),
                who::bring_in(),
                who::offstage(),
                who::kill(),
            ],
            Self::Sheets => verbs![who::remove(), who::relabel(), who::about()],
            Self::Story => verbs![
                story::scene(),
                story::episode(),
                story::session(),
                story::retitle(),
                story::note(),
                story::reword(),
                story::strike(),
                story::next(),
                scenes::wrap(),
            ],
            Self::Scenes => verbs![
                plans::plan(),
                plans::prep(),
                plans::start(),
                plans::jot(),
                scenes::found(),
                scenes::unfound(),
                scenes::split(),
                scenes::cut(),
                scenes::send(),
                pages::page(),
                pages::file(),
                pages::picture(),
                pages::handout()
            ],
            Self::Tools => verbs![
                tools::unpack(),
                tools::roll(),
                tools::luck(),
                tools::draw(),
                tools::table(),
                tools::clock(),
                tools::tick(),
                super::counters::count(),
                tools::clear(),
                tools::call(),
                tools::ruling(),
                tools::review(),
                tools::rule(),
                tools::undo(),
                tools::redo(),
                mending::revert(),
                mending::reopen(),
                mending::preview(),
            ],
            Self::Secrets => verbs![safety::reveal(), safety::hide(), safety::alias()],
            Self::Safety => verbs![
                safety::pause(),
                safety::resume(),
                safety::forward(),
                mending::rewind(),
                safety::ban(),
                safety::veil(),
                safety::allow(),
                safety::real(),
                safety::spotlight(),
                safety::optout(),
                safety::optin(),
            ],
        }
    }
}
