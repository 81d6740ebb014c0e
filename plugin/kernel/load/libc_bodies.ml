open Cabs

let line_at loc =
  let lines = String.split_on_char '\n' (Basics.read_file (Compat.file_of_loc loc)) in
  Option.value (List.nth_opt lines (Compat.line_of_loc loc - 1)) ~default:""

(* The headers define no function. The user may load libc's [.c] files, whose text shows each definition. *)
let is_written name ~named ~last =
  let is_in_source loc = Place.in_libc loc && Filename.check_suffix (Compat.file_of_loc loc) ".c" in
  is_in_source named && is_in_source last
  && List.mem name (C_syntax.identifiers (line_at named))
  && String.contains (line_at last) '}'

let check ((_, definitions) : file) =
  let of_definition = function
    | _, FUNDEF (_, (_, (name, _, _, named)), _, loc, last)
      when Place.in_libc loc && not (is_written name ~named ~last) ->
      Rejection.reject loc "a macro defines the function %s inside Frama-C's libc, where it would go unchecked" name
    | _ -> ()
  in
  List.iter of_definition definitions
