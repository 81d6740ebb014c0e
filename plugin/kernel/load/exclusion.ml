open Cabs
module Names = Set.Make (String)

let files = ref Names.empty
let dropped = ref Names.empty

let set paths =
  files := Names.of_list paths;
  dropped := Names.empty

let apply ((path, definitions) : file) =
  let declare = function
    | FUNDEF (contract, (specifier, ((name, _, _, _) as declarator)), _, loc, last)
      when List.for_all (fun loc -> Names.mem (Compat.file_of_loc loc) !files) [ loc; last ] ->
      dropped := Names.add name !dropped;
      let is_kept = function SpecInline -> false | _ -> true in
      DECDEF (contract, (List.filter is_kept specifier, [ (declarator, NO_INIT) ]), loc)
    | other -> other
  in
  (path, List.map (fun (ghost, definition) -> (ghost, declare definition)) definitions)

let functions () = Names.elements !dropped
