open Cil_types

(* They conclude from [strlen(s) < n], which also holds of an array with no terminator, whose [strlen] is negative. With
   [n = 0] they contradict the other axioms. *)
let false_axioms =
  [ "memcmp_strlen_left"; "memcmp_strlen_right"; "memcmp_strlen_shift_left"; "memcmp_strlen_shift_right" ]

let drop_false_axioms () =
  let holds = function Dlemma (name, _, _, _, _, _) -> not (List.mem name false_axioms) | _ -> true in
  let repaired = function
    | GAnnot (Daxiomatic (name, inner, attributes, place), loc)
      when Place.in_libc loc && not (List.for_all holds inner) ->
      GAnnot (Daxiomatic (name, List.filter holds inner, attributes, place), loc)
    | global -> global
  in
  let file = Ast.get () in
  file.globals <- List.rev (List.rev_map repaired file.globals)

let restrict_builtins () =
  let builtin kf = "Frama_C_" ^ Str.replace_first (Str.regexp "^__fc_") "" (Funcs.name kf) in
  let replaced =
    Globals.Functions.fold (fun kf all -> if Eva.Builtins.is_builtin (builtin kf) then kf :: all else all) []
  in
  match List.partition Funcs.is_libc replaced with
  | _, [] -> ()
  | of_libc, _ ->
    Dynamic.Parameter.Bool.off "-eva-builtins-auto" ();
    List.iter (fun kf -> Eva.Parameters.use_builtin kf (builtin kf)) of_libc
