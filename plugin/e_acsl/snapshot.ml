let load request =
  match Request.find "load" with Some (_, load) -> load request | None -> Wire.refuse "the load request is missing"

(* E-ACSL crashes on some of libc's contracts, and can evaluate few of the others. *)
let checked_functions () =
  let is_called kf = (not (Funcs.is_libc kf)) && Kernel_function.find_syntactic_callsites kf <> [] in
  let declared = Globals.Functions.fold (fun kf found -> if Kernel_function.is_definition kf then found else kf :: found) [] in
  Funcs.user_code () @ List.filter (fun kf -> is_called kf && not (Place.in_libc (Funcs.loc kf))) declared

(* Left as they are, variadic functions can pass a [va_list] to libc. But an
   anchor names its statement as the main load translated it. *)
let configure_variadics injected =
  if List.for_all (fun entry -> Wire.find "anchor" entry = None) injected then begin
    Project.clear ~selection:(State_selection.with_dependencies Kernel.Files.self) ();
    Dynamic.Parameter.Bool.off "-variadic-translation" ()
  end

let snapshot request =
  configure_variadics (Wire.get_list "injected" request);
  let loaded = load request in
  Request.apply_annotations (Wire.obj [ ("annotations", Wire.member "injected" request) ]);
  let kernel_functions = checked_functions () in
  let clauses = Runtime_clauses.tag_all ~kernel_functions in
  Snapshot_compat.save (Wire.get_string "output" request);
  Wire.extend loaded
    [ ("checked", Wire.list (fun kf -> Wire.string (Funcs.name kf)) kernel_functions); ("clauses", clauses) ]

let () = Request.register "snapshot" Request.Forked snapshot
