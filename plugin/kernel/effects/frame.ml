open Cil_types

type entry = { location : term; sources : term list option; behavior : funbehavior }

let froms = function Writes all -> all | WritesAny -> []
let locations clause = List.map (fun (t, _) -> t.it_content) (froms clause)

let entries kf =
  let entry behavior (t, from) =
    let sources = match from with From all -> Some (List.map (fun t -> t.it_content) all) | FromAny -> None in
    { location = t.it_content; sources; behavior }
  in
  List.concat_map (fun b -> List.map (entry b) (froms b.b_assigns)) (Funcs.behaviors kf)

let written kf =
  let in_memory { location; _ } =
    match location.term_node with TLval (TResult _, _) -> None | _ -> Some location
  in
  if Funcs.has_assigns kf then Some (List.filter_map in_memory (entries kf)) else None

let at_call stmt =
  match Calls.of_stmt stmt with
  | None -> Some []
  | Some { callee = Direct f; _ } -> Option.map (List.map (Footprint.for_call stmt)) (written (Globals.Functions.get f))
  | Some { callee = Indirect _; _ } -> None
