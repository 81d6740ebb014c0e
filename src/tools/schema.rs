//! Builds the JSON schemas of tool arguments. Real clients drop tools whose schemas have `$ref`, a root
//! combinator or a property with no type, so none of those can be built.

use serde_json::{Map, Value};

#[derive(Debug, Clone)]
pub struct Schema(Map<String, Value>);

fn typed(kind: impl Into<Value>) -> Schema {
    Schema(Map::new()).with("type", kind)
}

pub fn string() -> Schema {
    typed("string")
}

pub fn boolean() -> Schema {
    typed("boolean")
}

pub fn integer(minimum: i64) -> Schema {
    typed("integer").with("minimum", minimum)
}

pub fn seconds() -> Schema {
    typed("number").with("exclusiveMinimum", 0).with("maximum", 86_400)
}

pub fn number(minimum: i64) -> Schema {
    typed("number").with("minimum", minimum)
}

pub fn one_of(words: &[&str]) -> Schema {
    string().with("enum", words)
}

pub fn list(item: Schema) -> Schema {
    typed("array").with("items", item)
}

pub fn strings() -> Schema {
    list(string())
}

/// An object with no keys but those added by `field`.
pub fn object() -> Schema {
    typed("object").with("properties", Map::new()).with("additionalProperties", false)
}

/// An object that is taken as it comes.
pub fn any_object() -> Schema {
    typed("object")
}

impl Schema {
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.insert(key.into(), value.into());
        self
    }

    pub fn or_string(self) -> Self {
        let kind = self.0["type"].clone();
        self.with("type", vec![kind, "string".into()])
    }

    pub fn about(self, description: &str) -> Self {
        self.with("description", description)
    }

    pub fn field(mut self, name: &str, schema: Schema) -> Self {
        self.0["properties"][name] = schema.into();
        self
    }

    pub fn required(self, names: &[&str]) -> Self {
        self.with("required", names)
    }

    pub fn load_options(self) -> Self {
        self.field("include_paths", strings())
            .field("defines", strings().about("NAME or NAME=VALUE, with no -D"))
            .field("force_includes", strings())
            .field(
                "machdep",
                string().about("arm32, aarch64, riscv32, riscv64...; default: the database's, else gcc_x86_64"),
            )
            .field("compilation_database", string().about("compile_commands.json; supplies the files if none is given"))
            .field("valid_ranges", strings().about("LO-HI of registers"))
            .field("exclude", strings().about("Globs of files whose bodies are not analysed"))
            .field("no_project_file", boolean().about("Do not apply frama-c-mcp.json"))
            .field("rte", boolean().about("Runtime-error guards; default true"))
    }

    /// For arguments that another tool already explains: `tools/list` has a size limit.
    pub fn unexplained(mut self) -> Self {
        let fields = self.0["properties"].as_object_mut().into_iter().flat_map(Map::values_mut);
        for field in fields.filter_map(Value::as_object_mut) {
            field.remove("description");
        }
        self
    }
}

impl From<Schema> for Value {
    fn from(schema: Schema) -> Self {
        schema.0.into()
    }
}
