type t = { checked : Cil_types.kernel_function list; clauses : Runtime_clauses.tagged list }

(* E-ACSL crashes on some of libc's contracts, and can evaluate few of the others. *)
let checked_functions () =
  let is_called kf = (not (Funcs.is_libc kf)) && Kernel_function.find_syntactic_callsites kf <> [] in
  let declared =
    Globals.Functions.fold (fun kf found -> if Kernel_function.is_definition kf then found else kf :: found) []
  in
  Funcs.user_code () @ List.filter (fun kf -> is_called kf && not (Place.in_libc (Funcs.loc kf))) declared

(* Left as they are, variadic functions can pass a [va_list] to libc. But an
   anchor names its statement as the main load translated it. *)
let configure_variadics injected =
  if not (List.exists Entry.is_anchored injected) then begin
    Project.clear ~selection:(State_selection.with_dependencies Kernel.Files.self) ();
    Dynamic.Parameter.Bool.off "-variadic-translation" ()
  end

let save injected ~output =
  Injection.apply_all injected;
  let checked = checked_functions () in
  let clauses = Runtime_clauses.tag_all ~kernel_functions:checked in
  Assist_compat.save output;
  { checked; clauses }
