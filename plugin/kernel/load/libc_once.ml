open Cabs
module Names = Set.Make (String)

let seen = Per_load.table ()

type part = Repeated_function of string * definition | Repeated_logic of Logic_ptree.decl list | Other of definition

let is_repeated name loc =
  let key = (name, Compat.file_of_loc loc, Compat.line_of_loc loc) in
  let was_seen = Hashtbl.mem seen key in
  if Place.in_libc loc then Hashtbl.replace seen key ();
  was_seen

let classify = function
  | DECDEF (Some _, ((_, [ ((name, _, _, _), _) ]) as declaration), loc) when is_repeated name loc ->
    Repeated_function (name, DECDEF (None, declaration, loc))
  | GLOBANNOT (first :: _ as all) when is_repeated "" first.decl_loc -> Repeated_logic all
  | other -> Other other

let rec is_mentioned words (declaration : Logic_ptree.decl) =
  match declaration.decl_node with
  | LDtype (name, _, (None | Some (TDsyn _))) -> Names.mem name words
  | LDaxiomatic (name, inner) -> Names.mem name words || List.exists (is_mentioned words) inner
  | _ -> List.for_all (fun name -> Names.mem name words) (Acsl_syntax.declared declaration)

let words_of parts =
  let of_part = function _, Other it -> C_syntax.identifiers (Format.asprintf "%a" Cprint.print_def it) | _ -> [] in
  Names.of_list (List.concat_map of_part parts)

let apply ((path, definitions) : file) =
  let parts = List.map (fun (ghost, definition) -> (ghost, classify definition)) definitions in
  let words = lazy (words_of parts) in
  let needs = function _, Repeated_logic all -> List.exists (is_mentioned (Lazy.force words)) all | _ -> false in
  (* One definition may use another. *)
  let needs_logic = List.exists needs parts in
  let kept (ghost, part) =
    match part with
    | Other definition -> Some (ghost, definition)
    | Repeated_function (name, bare) -> if Names.mem name (Lazy.force words) then Some (ghost, bare) else None
    | Repeated_logic all -> if needs_logic then Some (ghost, GLOBANNOT all) else None
  in
  (path, List.filter_map kept parts)
