type t = {
  kind : string;
  owner : Cil_types.kernel_function option;
  loc : Cil_types.location;
  text : string;
  detail : string option;
  subject : string option;
}

let make ?owner ?detail ?subject kind loc text = { kind; owner; loc; text; detail; subject }
let at owner stmt ?detail ?subject kind = make ~owner ?detail ?subject kind (Stmts.loc stmt) (Stmts.head stmt)

let json finding =
  let text = Wire.option Wire.string in
  Wire.obj
    [
      ("kind", Wire.string finding.kind);
      ("function", text (Option.map Funcs.name finding.owner));
      ("place", Place.json (Place.first_known (finding.loc :: List.map Funcs.loc (Option.to_list finding.owner))));
      ("text", Wire.string finding.text);
      ("detail", text finding.detail);
      ("subject", text (Option.map Sha256.hex finding.subject));
    ]
