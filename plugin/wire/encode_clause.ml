open Wire

let form : Clause.form -> _ = function Never_exits -> "never_exits" | Frees -> "frees" | Freeable -> "freeable"

let fields (clause : Clause.fact) =
  [
    ("marker", string clause.marker);
    ("kind", string (Clause_kind.name clause.kind));
    ("text", string clause.text);
    ("label", text clause.label);
    ("place", place clause.place);
    ("stmt_id", option int clause.stmt_id);
    ("behavior", text clause.behavior);
    ("callee", text clause.callee);
    ("alarm", text (Option.map Alarm_kind.name clause.alarm));
    ("form", text (Option.map form clause.form));
  ]

let fact clause = obj (fields clause)

let messages =
  list @@ fun (message : Diagnostics.message) ->
  obj
    [
      ("severity", string (match message.severity with Error -> "error" | Warning -> "warning"));
      ("plugin", string message.plugin);
      ("category", text message.category);
      ("text", string message.text);
      ("place", place message.place);
      ("libc", bool message.in_libc);
    ]
