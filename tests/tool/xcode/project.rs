//! Writes small Xcode projects.

use serde_json::{Map, Value, json};

use crate::sandbox::Sandbox;

pub struct Project<'a> {
    sandbox: &'a Sandbox,
    /// Such as `Source/Foo.xcodeproj`.
    path: String,
    objects: Map<String, Value>,
}

pub struct Target<'a, 'b> {
    pub project: &'b mut Project<'a>,
    name: String,
}

/// The identifiers are the names of the targets, the paths of the files, and `OWNER CONFIGURATION`.
impl<'a> Project<'a> {
    pub fn new(sandbox: &'a Sandbox, path: &str) -> Self {
        let mut project = Self { sandbox, path: path.into(), objects: Map::new() };
        project.add("group", json!({"isa": "PBXGroup", "children": [], "sourceTree": "<group>"}));
        project.add("project", json!({"isa": "PBXProject", "mainGroup": "group", "targets": []}));
        project.add_configurations("project");
        project
    }

    pub fn add(&mut self, id: &str, object: Value) -> &mut Self {
        self.objects.insert(id.into(), object);
        self
    }

    pub fn field(&mut self, id: &str, key: &str) -> &mut Value {
        &mut self.objects[id][key]
    }

    pub fn push(&mut self, id: &str, key: &str, item: &str) {
        let list = self.field(id, key);
        let mut items = list.as_array().cloned().unwrap_or_default();
        items.push(item.into());
        *list = items.into();
    }

    fn add_configurations(&mut self, owner: &str) {
        let ids = ["Debug", "Release"].map(|name| {
            let id = format!("{owner} {name}");
            self.add(
                &id,
                json!({"isa": "XCBuildConfiguration", "name": name, "buildSettings": {}}),
            );
            id
        });
        let list = format!("{owner} list");
        self.add(&list, json!({"isa": "XCConfigurationList", "buildConfigurations": ids}));
        *self.field(owner, "buildConfigurationList") = list.into();
    }

    /// Lists a file in the project, and gives its identifier.
    pub fn file(&mut self, path: &str) -> String {
        if !self.objects.contains_key(path) {
            self.add(
                path,
                json!({"isa": "PBXFileReference", "path": path, "sourceTree": "<group>"}),
            );
            self.push("group", "children", path);
        }
        path.into()
    }

    pub fn set(&mut self, configuration: &str, name: &str, value: &str) -> &mut Self {
        self.field(configuration, "buildSettings")[name] = value.into();
        self
    }

    pub fn xcconfig(&mut self, configuration: &str, path: &str) -> &mut Self {
        *self.field(configuration, "baseConfigurationReference") = self.file(path).into();
        self
    }

    /// `product` is a file name, such as `libFoo.a`, which gives the target's type.
    pub fn target(&mut self, name: &str, product: &str) -> Target<'a, '_> {
        let (stem, extension) = product.split_once('.').unwrap_or((product, ""));
        let (product_name, kind) = match extension {
            "a" => (&stem[3..], "library.static"),
            "app" => (stem, "application"),
            "xctest" => (stem, "bundle.unit-test"),
            "" => (stem, "tool"),
            _ => (stem, extension),
        };
        let reference = self.product(&format!("{name} product"), product);
        let kind = format!("com.apple.product-type.{kind}");
        self.add(name, json!({"isa": "PBXNativeTarget", "name": name, "productType": kind, "productReference": reference}));
        self.push("project", "targets", name);
        self.add_configurations(name);
        Target { project: self, name: name.into() }.set("PRODUCT_NAME", product_name)
    }

    fn product(&mut self, id: &str, file: &str) -> String {
        self.add(
            id,
            json!({"isa": "PBXFileReference", "path": file, "sourceTree": "BUILT_PRODUCTS_DIR"}),
        );
        id.into()
    }

    pub fn write(&self) {
        let file = json!({"objects": self.objects, "rootObject": "project"});
        let text = format!("// !$*UTF8*$!\n{}\n", open_step(&file));
        self.sandbox.write(&format!("{}/project.pbxproj", self.path), text);
    }
}

impl Target<'_, '_> {
    pub fn set(self, name: &str, value: &str) -> Self {
        for configuration in ["Debug", "Release"] {
            self.project.set(&format!("{} {configuration}", self.name), name, value);
        }
        self
    }

    pub fn phase(self, phase: Value) -> Self {
        let id = format!("phase {}", self.project.objects.len());
        self.project.add(&id, phase).push(&self.name, "buildPhases", &id);
        self
    }

    /// A phase such as `Sources`, whose files all have these settings.
    pub fn files(self, kind: &str, paths: &[&str], settings: Value) -> Self {
        let files = paths.iter().map(|path| {
            let is_product = kind == "Frameworks" || path.ends_with(".bundle");
            let reference = if is_product {
                self.project.product(&format!("{path} file"), path)
            } else {
                self.project.file(path)
            };
            let id = format!("{path} in {}", self.name);
            self.project.add(
                &id,
                json!({"isa": "PBXBuildFile", "fileRef": reference, "settings": settings}),
            );
            id
        });
        let files: Vec<_> = files.collect();
        self.phase(json!({"isa": format!("PBX{kind}BuildPhase"), "files": files}))
    }

    pub fn sources(self, paths: &[&str]) -> Self {
        self.files("Sources", paths, json!({}))
    }

    pub fn headers(self, role: &str, paths: &[&str]) -> Self {
        self.files("Headers", paths, json!({"ATTRIBUTES": [role]}))
    }

    pub fn resources(self, paths: &[&str]) -> Self {
        self.files("Resources", paths, json!({}))
    }

    pub fn links(self, files: &[&str]) -> Self {
        self.files("Frameworks", files, json!({}))
    }

    pub fn script(self, name: &str, text: &str, inputs: &[&str], outputs: &[&str]) -> Self {
        self.phase(json!({
            "isa": "PBXShellScriptBuildPhase", "name": name, "shellPath": "/bin/sh", "shellScript": text,
            "inputPaths": inputs, "outputPaths": outputs,
        }))
    }

    pub fn depends_on(self, other: &str) -> Self {
        let id = format!("{} needs {other}", self.name);
        self.project.add(&id, json!({"isa": "PBXTargetDependency", "target": other}));
        self.project.push(&self.name, "dependencies", &id);
        self
    }
}

fn open_step(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let fields = fields
                .iter()
                .map(|(key, value)| format!("{} = {};\n", json!(key), open_step(value)));
            format!("{{\n{}}}", String::from_iter(fields))
        }
        Value::Array(items) => {
            format!("({})", String::from_iter(items.iter().map(|it| open_step(it) + ", ")))
        }
        scalar => scalar.to_string(),
    }
}
