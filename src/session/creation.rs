//! New campaigns, empty or from a sample.

use super::{Env, Error, KnownCopy, Session};
use crate::{
    campaign::{
        history::Entry,
        store::{Folder, Journal},
        view::{Audience, Presenter, View},
    },
    command::{self, Request},
    exchange::import::{self, ImportKind, Setting},
    table::{self, Action, Campaign, Context, Event, Name, RuleSet, StoryEvent},
};

/// A sample's own title, and the commands that build it.
pub fn sample(rules: RuleSet) -> (Name, &'static str) {
    let sample = rules.game().sample();
    (Name::fixed(sample.title), sample.script)
}

/// The line of a script that takes in the game's sample episode.
const SAMPLE_PREP: &str = "import the sample episode";

fn action_of(line: &str, campaign: &Campaign) -> Result<Action, Error> {
    if line == SAMPLE_PREP {
        let prep = campaign.rules().game().sample().prep;
        let found = import::read(prep, campaign.rules(), ImportKind::Prep, "");
        return found.map(|it| it.action).map_err(|error| Error::refused(error.to_string()));
    }
    match command::parse(line, &View::gm(campaign, &[], 0)) {
        Ok(Request::Act(action)) => Ok(*action),
        Ok(_) => Err(Error::refused("A sample has no history to go back in")),
        Err(error) => Err(Error::refused(error.0)),
    }
}

impl Session {
    /// Makes a campaign, and never overwrites one. What `script` builds is the starting point, and
    /// cannot be undone.
    pub fn create(
        folder: Folder,
        title: Name,
        setting: impl Into<Setting>,
        script: &str,
        mut env: Env,
    ) -> Result<Self, Error> {
        let Setting { rules, packs, .. } = setting.into();
        let mut campaign = Campaign::new(title, rules);
        let (mut events, mut next_id) = (vec![Event::Began], 1);
        for line in command::script_lines(script) {
            let action = action_of(line, &campaign)?;
            let outcome = table::apply(
                &campaign,
                action,
                Context { dice: &mut *env.dice, next_id, played: 0 },
            );
            let outcome = outcome.map_err(|cause| Error::refused(format!("{line}: {cause:?}")))?;
            // The story so far belongs in the log; the writing of the sheets does not.
            events.extend(outcome.events.into_iter().filter(|it| {
                it.starts_scene()
                    || matches!(it, Event::Note { .. } | Event::Story(StoryEvent::Read { .. }))
            }));
            (campaign, next_id) = (outcome.campaign, outcome.next_id);
        }
        // After the script, as a sample is made of the built-in pack.
        if packs != *campaign.packs() {
            let context = Context { dice: &mut *env.dice, next_id, played: 0 };
            let outcome = table::apply(&campaign, packs.using(), context).map_err(|cause| {
                Error::from(Presenter::new(&campaign, Audience::Gm).refusal(&cause))
            })?;
            (campaign, next_id) = (outcome.campaign, outcome.next_id);
        }
        let mut journal = Journal::empty(&folder, env.disk.clone());
        let head = journal.stage(Entry::start(env.now(), 0, next_id, events).into(), &campaign);
        let mut session = Self::new(folder, env, journal, head, campaign);
        let (text, journal) = (session.working_copy(), &mut session.journal);
        let lock = session.folder.found(&*session.env.disk, &text, || journal.flush())?;
        session.lock = Some(lock.into());
        session.copy = KnownCopy::of(text);
        session.save();
        session.lock = None;
        Ok(session)
    }
}
