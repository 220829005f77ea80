//! What is compared: the items that each build has, topic by topic.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::ptr;

use oxobjc_inspect::{
    Body, Definition, Duplicate, Image, Method, Origin, Report, Side, Source, Target, Written,
};

use super::compare::{Changed, Changes, Item};
use crate::inspect::{unexamined, words};

pub struct Comparison<'a> {
    pub paths: [&'a Path; 2],
    pub arches: [String; 2],
    pub topics: Vec<Topic<'a>>,
    /// What was not examined, in either build.
    pub caveats: Vec<String>,
}

pub struct Topic<'a> {
    /// Its name in JSON.
    pub id: &'static str,
    pub title: &'static str,
    /// How many items each build has, if that means something.
    pub counts: Option<[usize; 2]>,
    /// Such changes are many, and seldom matter to the launch.
    pub is_minor: bool,
    pub changes: Changes<'a>,
}

/// One process of one build.
struct Build<'a> {
    report: &'a Report,
    /// By image, a name that does not depend on where the build lies.
    homes: Vec<&'a str>,
    /// By image, whether its classes are listed with the app's, and so not with an extension's.
    is_shared: Vec<bool>,
}

/// Each build is its app, and then the extensions and the apps inside that.
pub fn compare<'a>(paths: [&'a Path; 2], builds: [&'a [Report]; 2]) -> Comparison<'a> {
    let topics_of = |reports: [Option<&'a Report>; 2]| {
        let build = |side: usize| Some(Build::new(paths[side], reports[side]?, &builds[side][0]));
        topics([0, 1].map(build))
    };
    let mut topics = topics_of(builds.map(<[_]>::first));
    let mut nested = BTreeMap::<_, [Vec<_>; 2]>::new();
    for (side, reports) in builds.iter().enumerate() {
        for report in &reports[1..] {
            let name = report.nested_name.to_str().unwrap_or("an extension");
            nested.entry(name).or_default()[side].push(report);
        }
    }
    for (name, sides) in nested {
        for index in 0..sides[0].len().max(sides[1].len()) {
            let more = topics_of(sides.each_ref().map(|side| side.get(index).copied()));
            for (topic, more) in topics.iter_mut().zip(more) {
                let counts = topic.counts.zip(more.counts);
                topic.counts = counts.map(|(own, more)| [own[0] + more[0], own[1] + more[1]]);
                topic.changes.append(more.changes, name);
            }
        }
    }
    let arches = builds.map(|reports| reports[0].arch.to_string());
    let mut caveats = Vec::from_iter(builds.into_iter().flatten().flat_map(unexamined::own_gaps));
    let mut seen = HashSet::new();
    caveats.retain(|caveat| seen.insert(caveat.clone()));
    caveats.extend((arches[0] != arches[1]).then(|| "the two share no architecture".into()));
    Comparison { paths, arches, topics, caveats }
}

/// Of one process, which one of the builds may lack.
fn topics<'a>(mut builds: [Option<Build<'a>>; 2]) -> Vec<Topic<'a>> {
    type Lister<'a> = fn(&Build<'a>) -> Vec<Item<'a>>;
    type Comparer<'a> = fn(&[Item<'a>], &[Item<'a>]) -> Changes<'a>;
    if let [Some(old), Some(new)] = &mut builds {
        old.pair_root_with(new);
    }
    let compared = |id, title, list: Lister<'a>, compare: Comparer<'a>| {
        let [old, new] = builds.each_ref().map(|it| it.as_ref().map(list).unwrap_or_default());
        let changes = compare(&old, &new);
        Topic { id, title, counts: Some([old.len(), new.len()]), is_minor: false, changes }
    };
    let topic = |id, title, list| compared(id, title, list, Changes::between);
    let mut categories = topic("categories", "Categories", Build::categories);
    let mut changes = Changes::default();
    if let [Some(old), Some(new)] = &builds {
        old.mark_merged(&mut categories.changes.added, "the linker used to merge it");
        new.mark_merged(&mut categories.changes.removed, "the linker now merges it");
        changes.changed = changed_winners([old, new]);
    }
    vec![
        Topic { id: "winners", title: "Winners", counts: None, is_minor: false, changes },
        topic("images", "Images", Build::images),
        topic("unseen", "Dependencies not seen", Build::unseen),
        topic("missing_symbols", "Missing symbols", Build::missing_symbols),
        compared("loads", "+load methods", Build::loads, Changes::between_sequences),
        topic("initializers", "Static initializers", Build::initializers),
        topic("nonlazy_classes", "Non-lazy classes", Build::nonlazy_classes),
        topic("collisions", "Methods defined more than once", Build::collisions),
        topic("overrides", "System methods overridden", Build::overrides),
        topic("duplicates", "Duplicate classes", Build::duplicates),
        Topic { is_minor: true, ..categories },
        Topic { is_minor: true, ..topic("classes", "Classes", Build::classes) },
    ]
}

/// Of the methods and classes that both builds have, and that are contested in either.
fn changed_winners<'a>(builds: [&Build<'a>; 2]) -> Vec<Changed<'a>> {
    let mut contested = BTreeSet::new();
    let mut duplicated = BTreeSet::new();
    for Build { report, .. } in builds {
        let collisions = report.collisions.iter();
        contested.extend(
            collisions.map(|it| (report.name_of(&it.class), it.method.side, &*it.method.selector)),
        );
        duplicated.extend(report.duplicates.iter().map(|it| &*report.classes[it.winner].name));
    }
    let [old, new] = builds.map(|build| build.winners(&contested, &duplicated));
    Changes::between(&old, &new).changed
}

impl<'a> Build<'a> {
    fn new(path: &Path, report: &'a Report, app: &Report) -> Self {
        // A label is a whole path if two images have one name.
        let home = |image: &'a Image| {
            let inner = Path::new(&image.label).strip_prefix(path).ok().and_then(Path::to_str);
            inner.filter(|inner| !inner.is_empty()).unwrap_or(&image.label)
        };
        let others = app.images.iter().filter(|_| !ptr::eq(report, app));
        let others = HashSet::<_>::from_iter(others.map(|image| &image.path));
        let is_shared = report.images.iter().map(|image| others.contains(&image.path)).collect();
        Self { report, homes: report.images.iter().map(home).collect(), is_shared }
    }

    /// What was named is one thing, even if its name holds a version.
    fn pair_root_with(&mut self, new: &Self) {
        if let Some((was, is)) = self.report.root.zip(new.report.root)
            && !new.homes.contains(&self.homes[was])
            && !self.homes.contains(&new.homes[is])
        {
            self.homes[was] = new.homes[is];
        }
    }

    fn unshared(&self, all: impl Iterator<Item = Definition>) -> Vec<Item<'a>> {
        let own = all.filter(|&definition| !self.is_shared[self.report.image_of(definition)]);
        own.map(|definition| self.definition(definition)).collect()
    }

    fn item(&self, name: String, image: usize) -> Item<'a> {
        let label = self.report.images[image].label.as_str();
        Item { name, image: Some(label), home: self.homes[image], ..Item::default() }
    }

    fn written(&self, name: String, written: impl Written, definition: Definition) -> Item<'a> {
        let Origin { class, category, .. } = self.report.origin(written);
        Item { class: Some(class), category, ..self.item(name, self.report.image_of(definition)) }
    }

    fn definition(&self, definition: Definition) -> Item<'a> {
        self.written(words::implementation(self.report, definition), definition, definition)
    }

    fn body(&self, body: Body) -> Item<'a> {
        let (owner, method) = (words::implementation(self.report, body), self.report.method(body));
        self.written(format!("{}[{owner} {}]", body.side, method.selector), body, body.definition)
    }

    /// An image that joins the launch or leaves it has changed, and so has its work.
    fn timed(&self, item: Item<'a>, image: usize) -> Item<'a> {
        let when = if self.report.images[image].is_in_launch { "" } else { "opened later" };
        Item { detail: when.into(), state: when.into(), ..item }
    }

    fn images(&self) -> Vec<Item<'a>> {
        let image = |(index, &home): (usize, &&str)| {
            self.timed(Item { name: home.into(), ..Item::default() }, index)
        };
        self.homes.iter().enumerate().map(image).collect()
    }

    fn unseen(&self) -> Vec<Item<'a>> {
        Vec::from_iter(self.report.unseen.iter().map(|unseen| {
            let (name, detail) = (unseen.name.display().to_string(), unseen.absence.to_string());
            Item { name, state: detail.clone(), detail, ..Item::default() }
        }))
    }

    fn missing_symbols(&self) -> Vec<Item<'a>> {
        self.report
            .missing_symbols
            .iter()
            .map(|it| self.item(it.name.clone(), it.library))
            .collect()
    }

    fn loads(&self) -> Vec<Item<'a>> {
        self.report.load_order.iter().map(|it| self.timed(self.body(it.body), it.during)).collect()
    }

    fn initializers(&self) -> Vec<Item<'a>> {
        Vec::from_iter(self.report.initializers.iter().map(|it| {
            let item = self.item(words::initializer(it).into(), it.image);
            self.timed(Item { stays_home: it.name.is_none(), ..item }, it.image)
        }))
    }

    fn nonlazy_classes(&self) -> Vec<Item<'a>> {
        Vec::from_iter(self.report.classes.iter().enumerate().filter_map(|(index, class)| {
            let detail = words::reason(self.report, class.nonlazy?);
            Some(Item { detail, ..self.definition(Definition::Class(index)) })
        }))
    }

    /// Who wrote a method, in words that are the same in both builds.
    fn author(&self, body: Body) -> String {
        let home = self.homes[self.report.image_of(body.definition)];
        format!("{} in {home}", words::implementation(self.report, body))
    }

    fn contest(&self, class: &'a str, method: &Method) -> Item<'a> {
        let name = format!("{}[{class} {}]", method.side, method.selector);
        Item { name, class: Some(class), ..Item::default() }
    }

    fn collisions(&self) -> Vec<Item<'a>> {
        let report = self.report;
        Vec::from_iter(report.collisions.iter().map(|found| {
            let origins = Vec::from_iter(found.method.rivals().map(|it| words::origin(report, it)));
            let mut rivals = Vec::from_iter(found.method.rivals().map(|it| self.author(it)));
            rivals.sort();
            Item {
                detail: format!("{} wins over {}", origins[0], origins[1..].join(", ")),
                state: rivals.join("\0"),
                ..self.contest(report.name_of(&found.class), &found.method)
            }
        }))
    }

    fn overrides(&self) -> Vec<Item<'a>> {
        self.report.overrides.iter().map(|&body| self.body(body)).collect()
    }

    fn duplicates(&self) -> Vec<Item<'a>> {
        let item = |found: &Duplicate| {
            let class = self.report.classes[found.winner].name.as_str();
            let copies = found.losers.iter().chain([&found.winner]);
            let mut homes =
                Vec::from_iter(copies.map(|&it| self.homes[self.report.classes[it].image]));
            homes.sort();
            let (detail, state) = (words::duplicate(self.report, found), homes.join("\0"));
            Item { name: class.into(), class: Some(class), detail, state, ..Item::default() }
        };
        self.report.duplicates.iter().map(item).collect()
    }

    fn categories(&self) -> Vec<Item<'a>> {
        self.unshared((0..self.report.categories.len()).map(Definition::Category))
    }

    /// Notes which categories of the other build have no record in this one, but do have methods.
    fn mark_merged(&self, categories: &mut [Item], note: &str) {
        let report = self.report;
        let definitions = (0..report.classes.len()).map(Definition::Class);
        let definitions = definitions.chain((0..report.categories.len()).map(Definition::Category));
        let bodies = definitions.flat_map(|definition| report.bodies_of(definition));
        let merged = bodies.filter(|&body| matches!(report.method(body).source, Source::Merged(_)));
        let merged = HashSet::<_>::from_iter(merged.map(|it| words::implementation(report, it)));
        for item in categories.iter_mut().filter(|item| merged.contains(&item.name)) {
            item.detail = note.into();
        }
    }

    fn classes(&self) -> Vec<Item<'a>> {
        self.unshared((0..self.report.classes.len()).map(Definition::Class))
    }

    /// Who wins each of these methods and names of classes, if this build has it.
    fn winners(
        &self,
        methods: &BTreeSet<(&str, Side, &str)>,
        classes: &BTreeSet<&str>,
    ) -> Vec<Item<'a>> {
        let report = self.report;
        let mut holders = HashMap::new();
        for (index, class) in report.classes.iter().enumerate() {
            holders.insert(class.name.as_str(), index);
        }
        holders.extend(
            report.duplicates.iter().map(|it| (&*report.classes[it.winner].name, it.winner)),
        );
        let groups = report.categories_by_class();
        let categories =
            HashMap::<_, _>::from_iter(groups.iter().map(|(class, list)| (*class, &list[..])));

        let mut items = Vec::new();
        for name in BTreeSet::from_iter(methods.iter().map(|method| method.0)) {
            let class = holders
                .get(name)
                .map_or_else(|| Target::Imported(name.into()), |&it| Target::Class(it));
            let all =
                report.methods_of(&class, categories.get(&class).copied().unwrap_or_default());
            for method in all.iter().filter(|it| methods.contains(&(name, it.side, &it.selector))) {
                let Origin { class, category, image, .. } = report.origin(method.winner);
                items.push(Item {
                    category,
                    image: Some(&image.label),
                    detail: words::origin(report, method.winner),
                    state: self.author(method.winner),
                    ..self.contest(class, method)
                });
            }
        }
        for &index in classes.iter().filter_map(|name| holders.get(name)) {
            let (item, origin) = (
                self.definition(Definition::Class(index)),
                report.origin(Definition::Class(index)),
            );
            items.push(Item {
                name: format!("class {}", item.name),
                detail: words::container(origin.image, origin.object),
                state: format!("{} {:?}", item.home, origin.object),
                ..item
            });
        }
        items
    }
}
