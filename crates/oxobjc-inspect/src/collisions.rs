//! Which method wins when a class has several for one selector.

use crate::report::{Body, Definition, Report, Target};
use crate::{Map, Side, Source};

/// Stands for a merged category in a stripped binary.
pub const UNNAMED: &str = "(unnamed)";

/// One method of one class, and everything that defines it.
#[derive(Debug)]
pub struct Method {
    pub side: Side,
    pub selector: String,
    pub winner: Body,
    /// The runner-up first.
    pub losers: Vec<Body>,
}

impl Method {
    /// The winner, and then the losers.
    pub fn rivals(&self) -> impl Iterator<Item = Body> {
        [self.winner].into_iter().chain(self.losers.iter().copied())
    }
}

#[derive(Debug)]
pub struct Collision {
    pub class: Target,
    pub method: Method,
    pub kind: CollisionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CollisionKind {
    Categories,
    /// A stripped class lists the method twice. One is a merged category's, and the other may be too.
    Unknown,
    /// One category replaces the class's own method.
    OwnMethod,
}

impl Collision {
    /// Whether two categories collide, or may do.
    pub fn is_between_categories(&self) -> bool {
        self.kind != CollisionKind::OwnMethod
    }
}

impl Report {
    /// The methods of a class with these categories attached, by side and selector.
    pub fn methods_of(&self, class: &Target, categories: &[usize]) -> Vec<Method> {
        let bodies = self.ranked(class, categories);
        bodies.chunk_by(compete).map(method_of).collect()
    }

    /// Otherwise what seems to be the class's own method has no symbol, and may be a merged category's.
    pub fn is_certain(&self, collision: &Collision) -> bool {
        let is_own = |body| {
            self.origin(body).category.is_none() && self.method(body).source == Source::Listed
        };
        collision.kind == CollisionKind::Categories || collision.method.rivals().any(is_own)
    }

    /// The last category to be attached wins, and within one list the first entry does.
    fn ranked(&self, class: &Target, categories: &[usize]) -> Vec<Ranked<'_>> {
        let own = match class {
            Target::Class(index) => Some(Definition::Class(*index)),
            _ => None,
        };
        let definitions = categories.iter().rev().map(|&index| Definition::Category(index));
        let bodies = definitions.chain(own).flat_map(|definition| self.bodies_of(definition));
        let mut all = Vec::from_iter(bodies.map(|body| (&*self.method(body).selector, body)));
        all.sort_by_key(|&(selector, body)| (body.side, selector));
        all.dedup_by(|later, earlier| self.is_repeated(earlier.1, later.1));
        all
    }

    /// A compiler may list one method twice. Two merged categories of one name have different code.
    fn is_repeated(&self, first: Body, second: Body) -> bool {
        let (a, b) = (self.method(first), self.method(second));
        (first.definition, first.side, &a.selector) == (second.definition, second.side, &b.selector)
            && a.code == b.code
            && (a.source == b.source || [&a.source, &b.source].contains(&&Source::Unknown))
    }

    pub(crate) fn find_collisions(&mut self) {
        let groups = self.categories_by_class();
        let extended = Map::from_iter(groups.iter().map(|&(class, _)| (class, ())));
        let plain = (0..self.classes.len()).map(Target::Class);
        let plain = plain.filter(|class| !extended.contains_key(class)).map(|it| (it, &[][..]));
        let mut collisions = Vec::new();
        for (class, categories) in groups.iter().map(|it| (it.0.clone(), &it.1[..])).chain(plain) {
            if matches!(class, Target::Absent(_)) {
                continue;
            }
            let bodies = self.ranked(&class, categories);
            let contested = bodies.chunk_by(compete).filter(|rivals| rivals.len() > 1);
            collisions.extend(contested.map(method_of).map(|method| Collision {
                class: class.clone(),
                kind: self.kind_of(&method),
                method,
            }));
        }
        collisions.sort_by_cached_key(|found| (found.kind, self.name_of(&found.class).to_owned()));
        collisions.iter().for_each(|found| self.mark_merged(&found.method));
        self.collisions = collisions;
    }

    fn kind_of(&self, method: &Method) -> CollisionKind {
        let [loser] = method.losers[..] else {
            return CollisionKind::Categories;
        };
        let is_own = |body| self.origin(body).category.is_none();
        let is_listed = |body| self.method(body).source == Source::Listed;
        let own = Vec::from_iter(method.rivals().filter(|&body| is_own(body)));
        if own.is_empty() {
            CollisionKind::Categories
        } else if method.winner.definition != loser.definition || own.into_iter().any(is_listed) {
            CollisionKind::OwnMethod
        } else {
            CollisionKind::Unknown
        }
    }

    /// A class has one method of its own for a selector at most, which the linker puts last.
    fn mark_merged(&mut self, method: &Method) {
        let is_own = |&body: &Body| self.origin(body).category.is_none();
        let mut claimants = Vec::from_iter(method.rivals().filter(is_own));
        claimants.sort_by_key(|&body| self.method(body).source == Source::Listed);
        claimants.pop();
        for body in claimants {
            if let Definition::Class(class) = body.definition {
                let methods = &mut self.classes[class].members.methods[body.side as usize];
                methods[body.index].source = Source::Merged(UNNAMED.into());
            }
        }
    }
}

type Ranked<'a> = (&'a str, Body);

/// Every `+load` is called, so none replaces another.
fn compete(a: &Ranked, b: &Ranked) -> bool {
    (a.1.side, a.0) == (b.1.side, b.0) && (a.1.side, a.0) != (Side::Class, "load")
}

fn method_of(rivals: &[Ranked]) -> Method {
    let (selector, winner) = rivals[0];
    let losers = rivals[1..].iter().map(|rival| rival.1).collect();
    Method { side: winner.side, selector: selector.to_owned(), winner, losers }
}
