//! What the shared rules need of a game. A method has a default only if a game can lack the thing.

use super::{
    Action, Campaign, Character, Die, Draft, Event, Faces, GameAction, GameState, HouseRule, Id,
    List, Merge, Move, Name, Override, PackInUse, Packs, Plan, Refusal, Result, Role, SceneState,
    SceneTrait, Stats, Tally, Text, Transaction, Who,
    odds::{OddsAnswer, OddsQuestion},
    trackers::{TrackerKind, TrackerList},
    validate::Check,
};

pub(crate) trait GameRules: CastRules + StoryRules + PlayRules {
    fn key(&self) -> &'static str;
    fn title(&self) -> &'static str;
    /// What else a sheet or the command line may call it, in small letters.
    fn aliases(&self) -> &'static [&'static str];
    fn house_rules(&self) -> &'static [HouseRule];
    fn new_state(&self) -> GameState;
    fn validate(&self, campaign: &Campaign) -> Check;
    /// Gives up the open roll, and whatever else in the state names a character.
    fn drop_references(&self, state: &mut GameState);
    /// The pack that a campaign uses unless others are named.
    fn built_in_pack(&self) -> Option<&'static PackInUse> {
        None
    }
    /// The text of a pack that shows how to write one.
    fn example_pack(&self) -> Option<&'static str> {
        None
    }
    /// Gives every character what the packs now say that they have.
    fn fit_to_packs(&self, _campaign: &mut Campaign) {}
    /// What the game calls one of the roll tables that ship with the program.
    fn table_name(&self, shipped: &Name) -> Name {
        shipped.clone()
    }
    /// The error says what in the question does not suit this game.
    fn odds(&self, question: OddsQuestion) -> Result<OddsAnswer, &'static str>;
}

/// Making characters, and their coming and going.
pub(crate) trait CastRules {
    fn has_role(&self, role: Role) -> bool;
    /// Whether these are stats of this game's kind.
    fn takes(&self, stats: &Stats) -> bool;
    fn new_stats(&self, role: Role) -> Stats;
    /// With whatever these packs start such a character with.
    fn blank(&self, packs: &Packs, name: Name, role: Role) -> Draft;
    fn random_player(&self, campaign: &Campaign, tx: &mut Transaction<'_>, name: Name) -> Draft;
    fn random_opponent(&self, name: Name, behaviour: Text, quirk: Text) -> Result<Draft>;
    /// Whether someone in the story who has no sheet goes by this name.
    fn uses_name(&self, _campaign: &Campaign, _name: &Name) -> bool {
        false
    }
    /// These have just been added.
    fn welcome(&self, _campaign: &mut Campaign, _tx: &mut Transaction<'_>, _new: &[Id]) -> Result {
        Ok(())
    }
    /// This one is about to be removed.
    fn dismiss(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, who: Id) -> Result;
    /// The GM has put this one out of action. Gives whether that is a result of the open roll.
    fn strike(&self, _campaign: &mut Campaign, _tx: &mut Transaction<'_>, _who: Id) -> bool {
        false
    }
}

/// What scenes, sessions and episodes do to a game's state.
pub(crate) trait StoryRules {
    /// Whether a scene can have traits and a timed action.
    fn has_scene_traits(&self) -> bool {
        false
    }
    /// Whether it can have named pools of dice.
    fn has_named_pools(&self) -> bool {
        false
    }
    fn scene_traits<'a>(&self, _state: &'a GameState) -> Option<&'a List<SceneTrait>> {
        None
    }
    /// The lists of trackers that the state holds.
    fn trackers<'a>(&self, _state: &'a GameState) -> Vec<&'a dyn TrackerList> {
        Vec::new()
    }
    fn trackers_mut<'a>(&self, _state: &'a mut GameState) -> Vec<&'a mut dyn TrackerList> {
        Vec::new()
    }
    /// Puts in play what a prepared scene holds for this game.
    fn stage(&self, _campaign: &mut Campaign, _tx: &mut Transaction<'_>, _plan: &Plan) -> Result {
        Ok(())
    }
    /// Settles the open roll, as the story moves on.
    fn leave_scene(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result;
    /// Takes out of the state all that belongs to the live scene.
    fn take_scene(&self, _state: &mut GameState) -> SceneState {
        SceneState::default()
    }
    fn resume_scene(&self, _campaign: &mut Campaign, _tx: &mut Transaction<'_>, _: SceneState) {}
    /// Ends what lasts for a scene, but for what a reopened roll needs.
    fn expire_scene(&self, _state: &mut GameState) {}
    /// This one has gone to another scene.
    fn end_turn_of(&self, _campaign: &mut Campaign, _who: Id) {}
    fn end_scene_for(&self, character: &mut Character);
    /// `new` is `old` after a roll that was settled again, when its scene was over.
    fn drop_momentary_harm(&self, _old: &Character, _new: &mut Character) {}

    fn begin_session(&self, _campaign: &mut Campaign, _tx: &mut Transaction<'_>) -> Result {
        Ok(())
    }
    fn begin_episode(&self, _campaign: &mut Campaign, _tx: &mut Transaction<'_>) {}
    /// Gives the players what a finished episode earns them.
    fn wrap_episode(&self, _campaign: &mut Campaign, _tx: &mut Transaction<'_>, _title: &Name) {}
    /// Ends what lasts for an episode.
    fn expire_episode(&self, _campaign: &mut Campaign) {}
    fn find_job(
        &self,
        campaign: &mut Campaign,
        tx: &mut Transaction<'_>,
        payer: Option<Id>,
        faces: Faces,
    ) -> Result;
}

/// A game's own actions and rolls, and who may ask for them.
pub(crate) trait PlayRules {
    fn play(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, action: GameAction)
    -> Result;
    fn settle(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result;
    /// Runs after every action, shared or not.
    fn follow_up(&self, _before: &Campaign, _: &mut Campaign, _tx: &mut Transaction<'_>) -> Result {
        Ok(())
    }
    fn moves(&self, campaign: &Campaign) -> Vec<Move>;
    /// Who rolls the side at this place of the open roll.
    fn roller(&self, campaign: &Campaign, side: usize) -> Who;
    /// Everyone whom settling the open roll may harm.
    fn rollers(&self, campaign: &Campaign) -> Vec<Id>;
    /// Fits a reopened roll to what has happened since `settled`, when it was last open.
    fn reopen(&self, _campaign: &mut Campaign, _settled: &Campaign) {}

    /// Whom an action is for; `None` if it is about a secret.
    fn subjects(&self, campaign: &Campaign, action: &GameAction) -> Option<Vec<Id>>;
    /// The tracker that an action writes.
    fn tracker_named<'a>(&self, _action: &'a GameAction) -> Option<(TrackerKind, &'a Name)> {
        None
    }
    /// Whether the player of `who`, who may act, may ask for this.
    fn allows_player(&self, campaign: &Campaign, who: Id, action: &Action) -> bool;
    /// The one player who may raise the open stakes from a phone, if the GM has named one.
    fn stakes_reserved_for(&self, _campaign: &Campaign) -> Option<Id> {
        None
    }
    /// Why a raise would be refused whatever the stakes, as for a trigger that cannot be paid for.
    fn rehearse_raise(&self, _campaign: &Campaign, _raise: Action) -> Result {
        Err(Refusal::OtherGame)
    }

    /// A purse, the bank or the beats; `None` if the campaign has no such number.
    fn read_tally(&self, campaign: &Campaign, tally: Tally) -> Option<i64>;
    /// The one that an action sets outright.
    fn tally_set_by(&self, campaign: &Campaign, action: &GameAction) -> Option<Tally>;
    /// What the rules do to one at an event. `then` has that number, its owner's profile and the
    /// house rules as they were after it.
    fn tally_override(&self, tally: Tally, event: &Event, then: &Campaign) -> Option<Override>;
    /// A piece of the saved form of each event that may do so. A revert parses no others.
    fn events_that_override(&self, tally: Tally) -> Vec<String>;
    /// Whether what led to an event would come to something else in one campaign than in the other,
    /// even if it changed nothing where it was played.
    fn tells_apart(&self, _event: &Event, _campaigns: [&Campaign; 2]) -> bool {
        false
    }
    /// A piece of the saved form of each event that may.
    fn events_that_tell_apart(&self, _campaigns: [&Campaign; 2]) -> Vec<String> {
        Vec::new()
    }
}

/// What can be done with a character's stats without knowing their campaign.
pub(crate) trait StatsRules {
    fn validate_stats(&self, character: &Character) -> Check;
    /// The id that the members of a mob share.
    fn mob(&self, _stats: &Stats) -> Option<Id> {
        None
    }
    /// Gives an extra its die or its mob. What is `None` stays as it was.
    fn set_extra(&self, _stats: &mut Stats, _die: Option<Die>, _mob: Option<Id>) {}
    /// The same sheet, as it is before any play.
    fn fresh_copy(&self, stats: &Stats, role: Role) -> Stats;
    /// Takes the sheet of `later`, but not what play has broken or used up on it.
    fn take_sheet(&self, stats: &mut Stats, later: &Stats);
    /// Takes what a file of prep has changed. Harm, and who is in which mob, belong to play.
    fn merge_sheet(&self, merge: &mut Merge<'_>, ours: &mut Stats, theirs: &Stats);
    /// Takes out of an open sheet what only the GM knows.
    fn remove_secrets(&self, _stats: &mut Stats) {}
    /// The name of each complication or hindrance.
    fn harm_names<'a>(&self, stats: &'a mut Stats) -> Vec<&'a mut Name>;
}
