//! The Cortex rules, as the shared ones call on them.

use super::{
    Action, BestPairs, ContestOdds, Event, NamedPool, Play, PoolChange, PoolOdds, Position, Sheet,
    Side, Standing, State, creation, house, pack, players, scene,
};
use crate::{
    games::cortex::Cortex,
    table::{
        self, Amount, Campaign, Character, Die, Draft, Faces, GameAction, GameState, HouseRule,
        HouseRules, Id, JobOffer, List, Move, Name, Override, PackInUse, Packs, Plan, PlannedPool,
        Refusal, Result, Role, SceneState, SceneTrait, Stats, Tally, Text, TrackerKind,
        Transaction, Who,
        game::{CastRules, GameRules, PlayRules, StoryRules},
        limits,
        odds::{Distribution, OddsAnswer, OddsQuestion},
        trackers::TrackerList,
        validate::Check,
    },
};

impl GameRules for Cortex {
    fn key(&self) -> &'static str {
        self.key
    }

    fn title(&self) -> &'static str {
        self.title
    }

    fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        self.house_rules
    }

    fn new_state(&self) -> GameState {
        let packs = Packs::usual(self.edition.rules()).into();
        let mut table = State { edition: self.edition, packs, ..State::default() };
        let doom = table
            .rulebook()
            .has_doom()
            .then(|| NamedPool::doom(Id(1), table.rulebook().doom.clone()));
        table.pools = doom.into_iter().collect();
        GameState::Cortex(Box::new(table))
    }

    fn validate(&self, campaign: &Campaign) -> Check {
        campaign.game.cortex().map_or(Ok(()), |table| table.validate(&campaign.characters))
    }

    fn drop_references(&self, state: &mut GameState) {
        if let GameState::Cortex(table) = state {
            (table.roll, table.turn) = (None, None);
        }
    }

    fn built_in_pack(&self) -> Option<&'static PackInUse> {
        self.is_prime().then(|| &*pack::SHIPPED)
    }

    fn example_pack(&self) -> Option<&'static str> {
        self.is_prime().then_some(pack::EXAMPLE)
    }

    fn fit_to_packs(&self, campaign: &mut Campaign) {
        if let Some(table) = campaign.game.cortex() {
            table.rulebook().reclassify_harm(&mut campaign.characters);
        }
    }

    fn odds(&self, question: OddsQuestion) -> Result<OddsAnswer, &'static str> {
        let OddsQuestion { pool, against, stakes, keep, hero } = question;
        let (effects, house) = (self.edition.rulebook().effects, &HouseRules::new());
        let hand = PoolOdds { keep: keep.unwrap_or(2), hero, effects, ..PoolOdds::new(pool) };
        let against = against.map(|dice| PoolOdds::new(dice).totals());
        let against = against.or(stakes.map(Distribution::certain));
        let (totals, mut chances) = (hand.totals(), Vec::new());
        if let Some(stakes) = &against {
            let odds = ContestOdds::new(&totals, stakes, house);
            chances.extend([
                ("win", odds.win),
                ("tie", odds.tie),
                (self.edition.great_win(), odds.extraordinary),
            ]);
        }
        chances.extend([(self.edition.jinx_words()[0], hand.jinx()), ("botch", hand.botch())]);
        let mut effect = Vec::new();
        if let Some(stakes) = against.filter(|_| self.is_prime()) {
            if hand.keep != 2 || hand.hero.is_some() {
                return Err(
                    "the odds of an effect are for two dice counted; leave out --keep and --hero",
                );
            }
            let stakes =
                BestPairs(stakes.totals().map(|(total, chance)| (total, None, chance)).collect());
            effect.extend(Die::ALL.into_iter().zip(hand.effect_odds_raising(&stakes, house)));
        }
        Ok(OddsAnswer { totals: Some(totals), chances, effect })
    }
}

impl CastRules for Cortex {
    fn has_role(&self, _: Role) -> bool {
        true
    }

    fn takes(&self, stats: &Stats) -> bool {
        matches!(stats, Stats::Cortex { .. })
    }

    fn new_stats(&self, role: Role) -> Stats {
        Stats::Cortex { sheet: Sheet::default(), standing: Standing::new(role) }
    }

    fn blank(&self, _: &Packs, name: Name, role: Role) -> Draft {
        Draft::of(table::Profile::new(name, role), self.new_stats(role))
    }

    fn random_player(&self, campaign: &Campaign, tx: &mut Transaction<'_>, name: Name) -> Draft {
        match campaign.game.cortex().map(State::rulebook).filter(|book| book.is_prime()) {
            Some(book) => creation::random_from(book, tx, name),
            None => creation::random(tx, name),
        }
    }

    fn random_opponent(&self, name: Name, behaviour: Text, quirk: Text) -> Result<Draft> {
        creation::opponent(name, &behaviour, &quirk)
    }

    fn welcome(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, new: &[Id]) -> Result {
        for &who in new {
            if campaign.characters.find(who)?.cortex()?.standing.hero_dice.len() > limits::LIST {
                return Err(Refusal::Limit { what: "hero dice", most: limits::LIST });
            }
        }
        Play::of(campaign, tx)?.welcome(new)
    }

    fn dismiss(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, who: Id) -> Result {
        Play::of(campaign, tx)?.dismiss(who)
    }
}

impl StoryRules for Cortex {
    fn has_scene_traits(&self) -> bool {
        true
    }

    fn has_named_pools(&self) -> bool {
        self.is_prime()
    }

    fn scene_traits<'a>(&self, state: &'a GameState) -> Option<&'a List<SceneTrait>> {
        Some(&state.cortex()?.traits)
    }

    fn trackers<'a>(&self, state: &'a GameState) -> Vec<&'a dyn TrackerList> {
        state.cortex().map_or(Vec::new(), |table| vec![&table.pools, &table.traits])
    }

    fn trackers_mut<'a>(&self, state: &'a mut GameState) -> Vec<&'a mut dyn TrackerList> {
        state.cortex_mut().map_or(Vec::new(), |table| vec![&mut table.pools, &mut table.traits])
    }

    fn stage(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, plan: &Plan) -> Result {
        for PlannedPool { name, dice, secret } in plan.pools.clone() {
            // As with a clock, one that is under way goes on from where it stands.
            let old =
                campaign.game.cortex().and_then(|it| it.pools.iter().find(|it| it.name.is(&name)));
            if old.is_none_or(|old| !plan.played && (old.is_doom || old.dice.is_empty())) {
                if secret {
                    table::hide_tracker(campaign, TrackerKind::Pool, &name);
                }
                Play::of(campaign, tx)?.change_pool(name, PoolChange::To(dice), secret)?;
            }
        }
        let mut play = Play::of(campaign, tx)?;
        plan.traits.iter().for_each(|it| play.scene_trait(it.name.clone(), it.die, it.secret));
        plan.timed.iter().try_for_each(|timed| play.act(Action::Timed(timed.clone())))
    }

    fn leave_scene(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
        Play::of(campaign, tx)?.move_on()
    }

    fn take_scene(&self, state: &mut GameState) -> SceneState {
        state.cortex_mut().map(State::take_setting).unwrap_or_default()
    }

    fn resume_scene(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, scene: SceneState) {
        if let Ok(mut play) = Play::of(campaign, tx) {
            play.resume(scene);
        }
    }

    fn expire_scene(&self, state: &mut GameState) {
        if let Some(table) = state.cortex_mut() {
            (table.traits, table.turn, table.timed) = Default::default();
        }
    }

    fn end_turn_of(&self, campaign: &mut Campaign, who: Id) {
        let waiting = campaign.waiting.iter_mut().filter_map(|scene| scene.setting.turn.as_mut());
        let live = campaign.game.cortex_mut().and_then(|table| table.turn.as_mut());
        for order in waiting.chain(live) {
            order.current.take_if(|current| *current == who);
        }
    }

    fn end_scene_for(&self, character: &mut Character) {
        scene::end_scene_for(character);
    }

    fn begin_session(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
        Play::of(campaign, tx)?.begin_session()
    }

    fn begin_episode(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>) {
        if let Ok(mut play) = Play::of(campaign, tx) {
            play.begin_episode();
        }
    }

    fn wrap_episode(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, title: &Name) {
        if let Ok(mut play) = Play::of(campaign, tx) {
            play.write_in_guides(title);
        }
    }

    fn expire_episode(&self, campaign: &mut Campaign) {
        for character in campaign.characters.iter_mut() {
            if let Stats::Cortex { standing, .. } = &mut character.stats {
                standing.end_episode(&campaign.house_rules);
            }
        }
    }

    fn find_job(
        &self,
        campaign: &mut Campaign,
        tx: &mut Transaction<'_>,
        payer: Option<Id>,
        faces: Faces,
    ) -> Result {
        if payer.is_some() || faces.is_some() {
            return Err(Refusal::OtherGame);
        }
        JobOffer::draw(campaign.shelf(), &campaign.characters, tx).map(drop)
    }
}

impl PlayRules for Cortex {
    fn play(
        &self,
        campaign: &mut Campaign,
        tx: &mut Transaction<'_>,
        action: GameAction,
    ) -> Result {
        let GameAction::Cortex(action) = action else { return Err(Refusal::OtherGame) };
        match &action {
            Action::SceneTrait { name, secret: true, .. } => {
                table::hide_tracker(campaign, TrackerKind::SceneTrait, name)
            }
            Action::Pool { name, secret: true, .. } => {
                table::hide_tracker(campaign, TrackerKind::Pool, name)
            }
            _ => {}
        }
        Play::of(campaign, tx)?.act(action)
    }

    fn settle(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
        Play::of(campaign, tx)?.settle()
    }

    fn follow_up(&self, before: &Campaign, now: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
        if before.packs() != now.packs() {
            Play::of(now, tx)?.follow_packs(before.game.cortex().map(State::rulebook));
        }
        let Some(book) = now.game.cortex().map(State::rulebook) else { return Ok(()) };
        let is_restacked = before.packs() != now.game.packs();
        let changed =
            now.characters.iter().filter(|it| is_restacked || !before.characters.shares(it));
        let is_out_of_order =
            |it: &&Character| it.cortex().is_ok_and(|it| !it.sheet.is_arranged(book));
        for who in changed.filter(is_out_of_order).map(|it| it.id).collect::<Vec<_>>() {
            if let Stats::Cortex { sheet, .. } = &mut now.characters.find_mut(who)?.stats {
                sheet.arrange(book);
            }
        }
        Ok(())
    }

    fn moves(&self, campaign: &Campaign) -> Vec<Move> {
        Position::of(campaign).map(Position::moves).unwrap_or_default()
    }

    fn roller(&self, campaign: &Campaign, side: usize) -> Who {
        campaign.game.cortex()?.roll.as_ref()?.sides().nth(side)?.1.who
    }

    /// Extras who only lend a die are left out, as one that has fallen since must not fall again in
    /// place of another.
    fn rollers(&self, campaign: &Campaign) -> Vec<Id> {
        let is_extra =
            |who: &Id| campaign.characters.get(*who).is_some_and(|it| it.role() == Role::Extra);
        let of_side = |(_, side): (_, &Side)| {
            side.lenders().into_iter().filter(|who| !is_extra(who)).chain(side.who)
        };
        let roll = campaign.game.cortex().and_then(|table| table.roll.as_ref());
        roll.iter().flat_map(|contest| contest.sides()).flat_map(of_side).collect()
    }

    fn reopen(&self, campaign: &mut Campaign, settled: &Campaign) {
        campaign.note_what_followed(settled);
    }

    fn subjects(&self, campaign: &Campaign, action: &GameAction) -> Option<Vec<Id>> {
        let GameAction::Cortex(action) = action else { return None };
        action.subjects(Position::of(campaign)?)
    }

    fn tracker_named<'a>(&self, action: &'a GameAction) -> Option<(TrackerKind, &'a Name)> {
        match action {
            GameAction::Cortex(Action::SceneTrait { name, .. }) => {
                Some((TrackerKind::SceneTrait, name))
            }
            GameAction::Cortex(Action::Pool { name, .. }) => Some((TrackerKind::Pool, name)),
            _ => None,
        }
    }

    fn allows_player(&self, campaign: &Campaign, who: Id, action: &table::Action) -> bool {
        players::allows(campaign, who, action)
    }

    fn stakes_reserved_for(&self, campaign: &Campaign) -> Option<Id> {
        campaign.game.cortex()?.roll.as_ref()?.reserved_for
    }

    fn rehearse_raise(&self, campaign: &Campaign, raise: table::Action) -> Result {
        players::rehearse_raise(campaign, raise)
    }

    fn read_tally(&self, campaign: &Campaign, tally: Tally) -> Option<i64> {
        let table = campaign.game.cortex()?;
        match tally {
            Tally::Purse(who) => {
                Some(campaign.characters.get(who)?.cortex().ok()?.standing.points.into())
            }
            Tally::Bank => Some(table.bank.into()),
            Tally::Beats => Some(table.timed.as_ref()?.beats.into()),
            Tally::Clock(_) | Tally::Counter(_) => None,
        }
    }

    fn tally_set_by(&self, campaign: &Campaign, action: &GameAction) -> Option<Tally> {
        match action {
            GameAction::Cortex(Action::Points(who, Amount::To(_))) => {
                let crew = who.filter(|&who| campaign.characters.is_player(who));
                Some(crew.map_or(Tally::Bank, Tally::Purse))
            }
            GameAction::Cortex(Action::Timed(_)) => Some(Tally::Beats),
            _ => None,
        }
    }

    fn tells_apart(&self, event: &table::Event, campaigns: [&Campaign; 2]) -> bool {
        let [Some(one), Some(other)] = campaigns.map(Position::of) else { return false };
        one.footing_of(event) != other.footing_of(event)
    }

    fn events_that_tell_apart(&self, campaigns: [&Campaign; 2]) -> Vec<String> {
        let [Some(one), Some(other)] = campaigns.map(Position::of) else { return Vec::new() };
        one.events_footed_otherwise_in(other)
    }

    fn events_that_override(&self, tally: Tally) -> Vec<String> {
        let capped = format!("now:{}", limits::POINTS);
        match tally {
            Tally::Purse(_) => vec!["Episode(".into(), "Session".into(), capped],
            Tally::Bank => vec!["Episode(".into(), capped],
            Tally::Beats => vec!["Timed(".into(), "Settled(".into()],
            Tally::Clock(_) | Tally::Counter(_) => Vec::new(),
        }
    }

    fn tally_override(
        &self,
        tally: Tally,
        event: &table::Event,
        then: &Campaign,
    ) -> Option<Override> {
        use table::Event::{Cortex, Episode, Session};
        let as_crew = |who| Some(then).filter(|campaign| campaign.characters.is_player(who));
        match (tally, event) {
            (Tally::Bank, Episode { .. }) | (Tally::Beats, Cortex(Event::Timed { .. })) => {
                Some(Override::Fixed)
            }
            (Tally::Purse(who), Episode { .. }) => {
                let carries =
                    as_crew(who)?.house_rules.contains(&house::CARRY_POINTS) || self.is_prime();
                Some(if carries { Override::AtLeast(1) } else { Override::Fixed })
            }
            (Tally::Purse(who), Session) => as_crew(who).map(|_| Override::AtLeast(1)),
            (_, Cortex(Event::Points { who, now: limits::POINTS, .. })) => {
                (tally == who.map_or(Tally::Bank, Tally::Purse)).then_some(Override::Fixed)
            }
            (Tally::Beats, Cortex(Event::Settled { .. })) => {
                let beats = self.read_tally(then, tally)?;
                [0, limits::BEATS.into()].contains(&beats).then_some(Override::Fixed)
            }
            _ => None,
        }
    }
}
