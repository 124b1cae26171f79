//! One action, in each of the ways that it is worded.
//!
//! Invariant: an action is an order to the user, or to someone whom the sentence names. What the GM
//! or nobody in particular does is not read.

use super::{
    alterations::Verb,
    cursor::Cursor,
    nouns::{Held, Noun},
};
use crate::{
    games::cortex::rules::{
        DieChange, HoldingKind, Operation, Piece, Reroll, Size, Slot, Target, Traits, Which,
    },
    table::Die,
};

/// One of these is picked, and all its pieces are done.
pub type Options = Vec<Vec<Piece>>;

const GAIN: &str = "gain|gains|get|gets|earn|earns|receive|receives|take|takes|collect|bank|\
    banks|claim|regain|create|acquire";

impl Cursor<'_> {
    pub fn action(&mut self) -> Option<Options> {
        let known = self.referents.nouns.len();
        let options = self.attempt(|cursor| {
            cursor
                .eat("you may|can|must|will? choose|decide to; you may|can|must|will?; choose to");
            cursor.eat("also|then|immediately|automatically|first");
            // Whoever uses a ship's trigger pays for it.
            if cursor.sheet.find("Hull").is_some() && !cursor.rest().iter().any(|it| it.is("their"))
            {
                cursor.eat(
                    "any crewmember may|can; any member of the crew may|can; anyone aboard may|can",
                );
            }
            cursor.attempt(Self::delegated).or_else(|| cursor.order())
        });
        let options = options
            .or_else(|| self.attempt(Self::twos))
            .or_else(|| self.attempt(Self::becoming))?;
        if is_all_cost(&options) {
            self.referents.prices.extend(self.referents.nouns.iter().skip(known).cloned());
        }
        Some(options)
    }

    /// "let a crewmate reroll a die", "your ship takes a Complication".
    fn delegated(&mut self) -> Option<Options> {
        let is_caused = self.eat("have|let|allow|make|force|cause|help");
        self.subject = self.person()?;
        self.eat(if is_caused { "to" } else { "may|can|must|will? also|then?" });
        let options = self.order()?;
        self.subject = Target::Own;
        options
            .iter()
            .flatten()
            .all(|it| !matches!(it.does, Operation::Spend(_)))
            .then_some(options)
    }

    fn order(&mut self) -> Option<Options> {
        let readers: [fn(&mut Self) -> Option<Options>; 13] = [
            Self::prime_order,
            Self::payment,
            Self::hero_die,
            Self::gift,
            Self::reroll,
            Self::keeping,
            Self::substitution,
            Self::exploitation,
            Self::conversion,
            Self::handover,
            Self::resizing,
            Self::addition,
            Self::alteration,
        ];
        readers.into_iter().find_map(|read| self.attempt(read))
    }

    fn own(&self, does: Operation) -> Option<Options> {
        by(self.subject, does)
    }

    fn payment(&mut self) -> Option<Options> {
        if self.eat(
            "spend|spends|pay|pays|expend|lose; give up; this|it trigger? costs you?; \
            doing so costs you?",
        ) {
            return self.points().and_then(|it| self.own(Operation::Spend(it)));
        }
        // "Spend 1 PP to do this, or 2 PP to do that."
        if let [before @ .., last] = &self.words[..self.at]
            && last.is("or")
            && before.iter().any(|it| it.is("spend|pay"))
            && let Some(points) =
                self.attempt(|cursor| cursor.points().filter(|_| cursor.sees("to")))
        {
            return self.own(Operation::Spend(points));
        }
        self.expect(GAIN).or_else(|| self.expect("give|award yourself"))?;
        let points = self.points()?;
        self.eat("back");
        // Points that come from anywhere but the supply are someone's loss.
        (!self.sees("from the? gm|bank")
            && !self.could(|cursor| cursor.expect("from").and_then(|()| cursor.person())))
        .then(|| self.own(Operation::Gain(points)))?
    }

    fn hero_die(&mut self) -> Option<Options> {
        self.expect(GAIN).or_else(|| self.expect("give|award yourself"))?;
        self.hero_size().and_then(|size| self.own(Operation::Hero(size)))
    }

    fn hero_size(&mut self) -> Option<Size> {
        self.eat("a|an|one|1|another");
        let die = self.die();
        self.expect("big damn hero|heroes; bdh|hero")?;
        self.eat("die");
        die.map(Size::Die).or_else(|| self.size())
    }

    /// "give a crewmate a d8 Asset", "lend them your Fix".
    fn gift(&mut self) -> Option<Options> {
        let is_loan = self.sees("lend|loan");
        self.expect("give|grant|hand|award|lend|loan")?;
        let first = if self.eat("yourself") { Some(Target::Own) } else { self.person() };
        let recipient = |cursor: &mut Self| {
            first.or_else(|| cursor.expect("to").and_then(|()| cursor.person()))
        };
        if is_loan {
            let size = self.lone_die().or_else(|| self.noun().and_then(|it| self.size_of(it)))?;
            return by(recipient(self)?, Operation::Add(size));
        }
        let is_own_point = self.sees("1|one|2|two of your");
        if let Some(points) = self.points() {
            let gain = by(recipient(self)?, Operation::Gain(points))?.concat();
            // A point that buys the giver something is the giver's.
            let is_own_point = is_own_point
                || (!self.is_paid_for && self.sees("to step up|back your; to double|reroll your"));
            let loss = is_own_point.then(|| Operation::Spend(points).into());
            // Unless something else paid for it, it is not said whose point it is.
            return (is_own_point || self.is_paid_for)
                .then(|| vec![loss.into_iter().chain(gain).collect()]);
        }
        if let Some(size) = self.attempt(Self::hero_size) {
            return by(recipient(self)?, Operation::Hero(size));
        }
        if let Some(held) = self.attempt(Self::held).filter(|it| it.whose.is_none()) {
            let whose = recipient(self);
            return self
                .altered(Verb::Create, &Noun::Held(Held { whose: Some(whose?), ..held }))
                .map(|it| vec![vec![it]]);
        }
        let size = self.lone_die()?;
        by(recipient(self)?, Operation::Add(size))
    }

    /// "an extra d6", "a die equal to your Know".
    fn lone_die(&mut self) -> Option<Size> {
        self.attempt(|cursor| {
            cursor.eat("a|an|one|another");
            cursor.eat("extra|additional|bonus");
            let die = cursor.die();
            let size = if cursor.eat("die") {
                die.map(Size::Die).or_else(|| cursor.size())
            } else {
                die.map(Size::Die)
            };
            size.filter(|_| {
                !cursor.sees("complication|asset|specialty|big|hero")
                    && !cursor.peek().is_some_and(|it| it.is_capital)
            })
        })
    }

    /// "keep an extra die", "add a third die to your total".
    fn keeping(&mut self) -> Option<Options> {
        let is_kept = self.sees("keep");
        self.expect("keep|add|include|count")?;
        self.expect("a|an|one extra|additional|third|more die; another die; three dice")?;
        self.eat("from your|the dice? pool|roll");
        let is_said = self.eat("to|in|for|toward your|the total|result") || is_kept;
        self.eat("instead of two");
        self.eat("for free; at no cost; without spending a|1 pp");
        (is_said && self.subject == Target::Own).then(|| self.own(Operation::Keep))?
    }

    fn reroll(&mut self) -> Option<Options> {
        if self.eat("roll the|your? dice|pool? again") {
            return self.own(Operation::Reroll(Reroll::Pool));
        }
        self.expect("reroll|rerolls")?;
        let mut whose = self.subject;
        let ones = self.attempt(|cursor| {
            cursor.eat("any|all|every|each of?");
            cursor.eat("the|your|their");
            if cursor.eat(
                "die|dice that|which? roll|rolls|rolled|show|shows|showed|showing|come|\
                comes|came|land|lands|landed up|on? as? a?",
            ) {
                return cursor.expect("1|1s|one|ones|jinx|jinxes");
            }
            cursor
                .expect("1s|ones|jinxes")
                .inspect(|()| _ = cursor.eat("that? you roll|rolled; rolled"))
        });
        let what = match ones {
            Some(()) if !self.sees("and 2s count|are") && self.eat("or|and a? 2|2s") => {
                self.eat("that? you roll|rolled");
                Reroll::OnesAndTwos
            }
            Some(()) => Reroll::Ones,
            None if self.speaks_of_a_roll() && self.eat("it") => Reroll::Pool,
            None if self.eat(
                "a|one|any|1 one|single? die; one of your|the|their dice; your|the|\
                their lowest die",
            ) =>
            {
                Reroll::Die
            }
            None if self.is_done() || self.sees(",|when|if|but|and") => Reroll::Pool,
            None => {
                self.eat("all|every of?");
                whose = self.possessor().unwrap_or(whose);
                self.eat("the|a|an|any|that|one");
                self.eat("entire|whole|failed");
                self.attempt(Self::traits);
                self.expect("dice pool; pool|dice|roll|action|attack")?;
                (!self.sees("that|which|showing")).then_some(Reroll::Pool)?
            }
        };
        self.eat("of your choice|choosing");
        let of_pool = self.attempt(|cursor| {
            cursor.expect("in|of|from|on")?;
            let whose =
                cursor.possessor().or_else(|| cursor.eat("the|a|an|any|that").then_some(whose))?;
            cursor.expect("dice? pool|roll|action").map(|()| whose)
        });
        let whose = of_pool.unwrap_or(whose);
        by(if whose == Target::Ship { Target::Own } else { whose }, Operation::Reroll(what))
    }

    /// Whether "it" can only be the user's own roll.
    fn speaks_of_a_roll(&self) -> bool {
        let before = &self.words[..self.at];
        let has = |words| before.iter().any(|it| it.is(words));
        let is_own =
            before.windows(2).any(|it| it[0].is("you") && it[1].is("fail|lose|botch|miss"));
        is_own && has("roll|action|attack") && !has("die|jinx|1s")
    }

    /// "use Operate instead of Sneak", "replace your Treat with a d4".
    fn substitution(&mut self) -> Option<Options> {
        enum Stand {
            Die(Die),
            Trait(Traits),
        }
        let stand_in = |cursor: &mut Self| match cursor.lone_die() {
            Some(Size::Die(die)) => Some(Stand::Die(die)),
            _ => cursor.traits().map(|it| Stand::Trait(it.1)),
        };
        let (new, (whose, old)) = if self.eat("replace|replaces|swap|trade|exchange out?") {
            let old = self.traits()?;
            self.expect("with|for|by")?;
            (stand_in(self)?, old)
        } else {
            let is_substitute = self.sees("substitute");
            self.expect("use|uses|roll|rolls|substitute")?;
            let new = stand_in(self)?;
            (self.eat("instead of; in place|lieu of; rather than")
                || (is_substitute && self.eat("for")))
            .then_some(())?;
            (new, self.traits()?)
        };
        match (new, old) {
            (Stand::Die(die), old) => {
                self.referents.nouns.push(Noun::Traits(whose, old.clone()));
                by(whose, Operation::Become(old, die))
            }
            (Stand::Trait(new), Traits::OneOf(old)) => {
                self.referents.nouns.push(Noun::Traits(self.subject, new.clone()));
                self.own(Operation::Swap(new, old))
            }
            (Stand::Trait(Traits::OneOf(new)), Traits::AnyOf(set)) => {
                let all = Traits::AnyOf(set).candidates(self.sheet, self.book).into_iter();
                let old = all.filter(|it| !new.contains(it)).collect();
                self.own(Operation::Swap(Traits::OneOf(new), old))
            }
            (Stand::Trait(_), Traits::AnyOf(_)) => None,
        }
    }

    /// "use a Complication as an Asset", "add one of your Complications to your own pool".
    fn exploitation(&mut self) -> Option<Options> {
        let is_added = self.sees("add|include");
        self.expect("use|roll|treat|count|add|include")?;
        let Noun::Held(held) = self.noun()? else { return None };
        let into_pool = self.eat("to|in|into your own? dice? pool|roll");
        let as_asset = self.eat("as if|though it were|was an asset; as|like an asset");
        self.eat("of the same die? size|rating; of equal size|rating");
        let (whose, holding) = self.hold(&held, Slot::Eased, self.subject)?;
        let is_said = as_asset || (into_pool && (is_added || held.which.is_none()));
        (is_said && held.kind == HoldingKind::Complication && whose == Target::Own)
            .then(|| by(whose, Operation::Exploit(holding)))?
    }

    /// "turn a Complication into an Asset", "rename it".
    fn conversion(&mut self) -> Option<Options> {
        let is_rename = self.eat("rename|reword|redefine; change the name of");
        if !is_rename {
            self.expect("turn|turns|convert|change|transform|replace|trade|swap|exchange|flip")?;
        }
        let Noun::Held(old) = self.noun()? else { return None };
        let (whose, from) = self.hold(&old, old.kind.slot_for_old(), self.subject)?;
        let new = if is_rename {
            let name =
                self.attempt(|cursor| cursor.expect("to|as").and_then(|()| cursor.trailing_name()));
            Held { which: name.map(Which::Named), ..old }
        } else {
            self.expect("into|to|with|for")?;
            self.held()?
        };
        self.eat(
            ",? of|with|at|keeping the? same|equal|equivalent die? size|rating|value|type|step|die",
        );
        let is_same_size = new.size == Size::Usual || new.size == Size::Like(whose, from.clone());
        let (bearer, to) = self.hold(&new, new.kind.slot_for_new(), whose)?;
        if from.1 == Which::Every || from == to || bearer != whose || to.0 == HoldingKind::Specialty
        {
            return None;
        }
        if is_same_size {
            return by(whose, Operation::Transfer { from, to, bearer });
        }
        Some(vec![
            [
                by(whose, Operation::Remove(from))?.concat(),
                by(whose, Operation::Make(to, new.size))?.concat(),
            ]
            .concat(),
        ])
    }

    /// "move a Complication to an opponent", "take a crewmate's Complication as your own".
    fn handover(&mut self) -> Option<Options> {
        let is_taken = self.eat("take|steal on|over?");
        if !is_taken {
            self.expect("move|transfer|pass|shift|give|hand|redirect")?;
        }
        let Noun::Held(mut held) = self.noun()? else { return None };
        let source = self.attempt(|cursor| {
            cursor.expect("from")?;
            if cursor.eat("yourself|you") { Some(Target::Own) } else { cursor.person() }
        });
        held.whose = source.or(held.whose);
        let bearer = if is_taken {
            held.whose.filter(|it| *it != Target::Own && held.size == Size::Usual)?;
            self.eat("as your own; on|onto|upon|for|to? yourself; in their place|stead");
            self.eat("instead");
            Target::Own
        } else if self.eat("to|onto|on to? yourself|you") {
            Target::Own
        } else {
            self.expect("on|off? to|onto")?;
            self.person()?
        };
        let (whose, from) = self.hold(&held, held.kind.slot_for_old(), self.subject)?;
        if let Some(Noun::Held(moved)) = self.referents.nouns.last_mut() {
            moved.whose = Some(bearer);
        }
        (whose != bearer)
            .then(|| by(whose, Operation::Transfer { to: from.clone(), from, bearer }))?
    }

    /// "make it a d8", "roll your Fight as a d4".
    fn resizing(&mut self) -> Option<Options> {
        self.pass_over_prices();
        let is_plain = self.sees("set|reduce|raise|lower");
        let only = [("raise", DieChange::Up), ("reduce|lower|drop", DieChange::Back)];
        let only = self.clone().pick(&only);
        self.expect("make|treat|roll|set|reduce|raise|lower|drop|change|turn|start|create")?;
        // "make an Asset at d8" is a new one.
        let is_new = |it: &Held| {
            it.size != Size::Usual || (it.which.is_none() && it.whose.is_none() && !is_plain)
        };
        let noun = self.noun().filter(|it| !matches!(it, Noun::Held(it) if is_new(it)))?;
        self.eat("down|up? as|at|to|into");
        self.eat("a");
        let die = self.die()?;
        self.resized(&noun, die, only)
    }

    /// "it starts at d8", "your Fight becomes a d4".
    fn becoming(&mut self) -> Option<Options> {
        let noun = self.noun()?;
        let is_head_start = self.sees("starts|begins")
            && matches!(&noun, Noun::Held(it) if it.kind == HoldingKind::Asset);
        self.expect("becomes|is|starts|begins|counts|drops rated? as|at|to? a?")?;
        let die = self.die()?;
        self.resized(&noun, die, is_head_start.then_some(DieChange::Up))
    }

    pub fn resized(&mut self, noun: &Noun, die: Die, only: Option<DieChange>) -> Option<Options> {
        self.eat(",? instead of a? d4|d6|d8; rather than a? d4|d6|d8");
        let (whose, does) = match noun {
            Noun::Traits(whose, traits) => {
                self.referents.nouns.push(noun.clone());
                (*whose, Operation::Become(traits.clone(), die))
            }
            Noun::Held(held) => {
                let (whose, holding) = self.hold(held, held.kind.slot_for_old(), self.subject)?;
                (whose, Operation::Resize(holding, die))
            }
            Noun::Unnamed(..) => return None,
        };
        Some(vec![vec![Piece { whose, only, ..does.into() }]])
    }

    /// "add a d6 to your pool", "add your Focus die to a crewmate's roll".
    fn addition(&mut self) -> Option<Options> {
        let is_added = self.sees("add|adds|include");
        self.expect("add|adds|include|roll|gain|gains|get|gets")?;
        let size = self.lone_die().or_else(|| {
            let (whose, traits) = self.traits().filter(|_| is_added)?;
            self.referents.nouns.push(Noun::Traits(whose, traits.clone()));
            (!whose.is_asked()).then_some(Size::Of(traits))
        })?;
        self.eat("as an extra|additional die");
        let whose = self.attempt(|cursor| {
            cursor.expect("to|in|into")?;
            let whose = cursor
                .possessor()
                .or_else(|| cursor.eat("the|a|an|any|that|this").then_some(cursor.subject))?;
            cursor.eat("next");
            cursor.attempt(Self::trait_name);
            cursor.expect("dice? pool|roll|action|attack").map(|()| whose)
        });
        // "to your total" and "to the GM's pool" are something else.
        (whose.is_some() || !self.sees("to the|your|their|a|an|every|all|any")).then_some(())?;
        by(whose.unwrap_or(self.subject), Operation::Add(size))
    }

    /// "1s and 2s count as jinxes", in any order of the words that say so.
    fn twos(&mut self) -> Option<Options> {
        let vocabulary = "both|all|any|each|every|dice|die|that|which|roll|rolls|rolled|show|\
            showing|come|comes|up|a|1|1s|ones|2|2s|and|or|count|counts|counted|treat|treating|\
            treated|consider|considered|are|is|as|for|also|you|your|will|now|on|in|the|this|\
            pool|reroll|results|result|of|well|become|cause";
        let length = self.rest().iter().take_while(|it| it.is(vocabulary)).count();
        let said = &self.rest()[..length];
        self.at += length;
        self.expect("jinx|jinxes|complications|complication")?;
        self.eat(",? as well as 1s; ,? in addition to 1s; ,? not just 1s");
        let is_said = said.iter().any(|it| it.is("2|2s"))
            && said.iter().any(|it| {
                it.text.starts_with("count") || it.is("are|is|treat|treating|consider|become|cause")
            })
            && !said[0].is("and|or|reroll|as|for");
        is_said.then(|| self.own(Operation::Twos))?
    }
}

pub fn is_all_cost(options: &Options) -> bool {
    options.iter().flatten().all(Piece::is_cost)
}

pub fn by(whose: Target, does: Operation) -> Option<Options> {
    Some(vec![vec![Piece { whose, ..does.into() }]])
}
