//! What is compared: the items that each build has, topic by topic.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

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

pub struct Build<'a> {
    path: &'a Path,
    report: &'a Report,
    /// By image, a name that does not depend on where the build lies.
    homes: Vec<&'a str>,
}

pub fn compare<'a>(builds: &[Build<'a>; 2]) -> Comparison<'a> {
    type Lister<'a> = fn(&Build<'a>) -> Vec<Item<'a>>;
    type Comparer<'a> = fn(&[Item<'a>], &[Item<'a>]) -> Changes<'a>;
    let compared = |id, title, list: Lister<'a>, compare: Comparer<'a>| {
        let [old, new] = builds.each_ref().map(list);
        let changes = compare(&old, &new);
        Topic { id, title, counts: Some([old.len(), new.len()]), is_minor: false, changes }
    };
    let topic = |id, title, list| compared(id, title, list, Changes::between);
    let mut categories = topic("categories", "Categories", Build::categories);
    builds[0].mark_merged(&mut categories.changes.added, "the linker used to merge it");
    builds[1].mark_merged(&mut categories.changes.removed, "the linker now merges it");
    let changes = Changes { changed: changed_winners(builds), ..Changes::default() };
    let topics = vec![
        Topic { id: "winners", title: "Winners", counts: None, is_minor: false, changes },
        topic("images", "Images", Build::images),
        topic("unseen", "Dependencies not seen", Build::unseen),
        compared("loads", "+load methods", Build::loads, Changes::between_sequences),
        topic("initializers", "Static initializers", Build::initializers),
        topic("nonlazy_classes", "Non-lazy classes", Build::nonlazy_classes),
        topic("collisions", "Methods defined more than once", Build::collisions),
        topic("overrides", "System methods overridden", Build::overrides),
        topic("duplicates", "Duplicate classes", Build::duplicates),
        Topic { is_minor: true, ..categories },
        Topic { is_minor: true, ..topic("classes", "Classes", Build::classes) },
    ];
    let arches = builds.each_ref().map(|build| build.report.arch.to_string());
    let mut caveats = Vec::from_iter(builds.iter().flat_map(|it| unexamined::own_gaps(it.report)));
    caveats.extend((arches[0] != arches[1]).then(|| "the two share no architecture".into()));
    Comparison { paths: builds.each_ref().map(|build| build.path), arches, topics, caveats }
}

/// Of the methods and classes that both builds have, and that are contested in either.
fn changed_winners<'a>(builds: &[Build<'a>; 2]) -> Vec<Changed<'a>> {
    let mut contested = BTreeSet::new();
    let mut duplicated = BTreeSet::new();
    for Build { report, .. } in builds {
        let collisions = report.collisions.iter();
        contested.extend(
            collisions.map(|it| (report.name_of(&it.class), it.method.side, &*it.method.selector)),
        );
        duplicated.extend(report.duplicates.iter().map(|it| &*report.classes[it.winner].name));
    }
    let [old, new] = builds.each_ref().map(|build| build.winners(&contested, &duplicated));
    Changes::between(&old, &new).changed
}

impl<'a> Build<'a> {
    pub fn pair(paths: [&'a Path; 2], reports: [&'a Report; 2]) -> [Self; 2] {
        let mut builds = [0, 1].map(|index| {
            let (path, report) = (paths[index], reports[index]);
            // A label is a whole path if two images have one name.
            let home = |image: &'a Image| {
                let inner = Path::new(&image.label).strip_prefix(path).ok().and_then(Path::to_str);
                inner.filter(|inner| !inner.is_empty()).unwrap_or(&image.label)
            };
            Self { path, report, homes: report.images.iter().map(home).collect() }
        });
        // What was named is one thing, even if its name holds a version.
        let named = reports.map(|report| report.root);
        if let ([Some(was), Some(is)], [old, new]) = (named, &mut builds)
            && !new.homes.contains(&old.homes[was])
            && !old.homes.contains(&new.homes[is])
        {
            old.homes[was] = new.homes[is];
        }
        builds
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
        (0..self.report.categories.len())
            .map(|it| self.definition(Definition::Category(it)))
            .collect()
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
        (0..self.report.classes.len()).map(|it| self.definition(Definition::Class(it))).collect()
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
