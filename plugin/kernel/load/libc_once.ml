open Cabs

let seen = Hashtbl.create 256
let forget () = Hashtbl.reset seen

let apply ((path, definitions) : file) =
  let once = function
    | DECDEF (Some _, ((_, [ ((name, _, _, _), _) ]) as declaration), loc) as whole when Place.in_libc loc ->
      let key = (name, Compat.file_of_loc loc, Compat.line_of_loc loc) in
      if Hashtbl.mem seen key then DECDEF (None, declaration, loc)
      else (
        Hashtbl.add seen key ();
        whole)
    | other -> other
  in
  (path, List.map (fun (ghost, definition) -> (ghost, once definition)) definitions)
