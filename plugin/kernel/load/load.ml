open Cil_types

type source = { file : string; flags : string list }

type request = {
  machdep : string;
  machine : Target_machine.t option;
  valid_ranges : Valid_ranges.range list;
  excluded : string list;
  dir : string;
  sources : source list;
}

let configuration () = Target_machine.describe () ^ Valid_ranges.describe ()

(* A reload in place must hear again the warnings that Frama-C gives only once. *)
let first_statuses = lazy (Kernel.get_all_warn_categories_status ())

let rearm_warnings () =
  List.iter (fun (category, status) -> Kernel.set_warn_status category status) (Lazy.force first_statuses);
  Messages.reset_once_flag ()

let configure machdep =
  let known = File.list_available_machdeps () in
  if not (List.mem machdep known) then Unknown_names.no_machdep machdep known;
  (* The kernel recurses for ever on some sources, and would take minutes to fill OCaml 5's whole stack. *)
  Gc.set { (Gc.get ()) with stack_limit = 8 * 1024 * 1024 };
  Kernel.Unicode.off ();
  Kernel.UnspecifiedAccess.off ();
  Kernel.Keep_unused_types.on ();
  (* The turns that a pragma unrolls would lose the loop's invariants. *)
  Dynamic.Parameter.Int.set "-ulevel" (-1);
  Load_compat.accept_c11 ();
  Compat.configure ();
  rearm_warnings ()

let has_failed = ref false

let () =
  Log.add_listener ~plugin:"kernel" (fun event ->
      if event.evt_category = Some "annot-error" || event.evt_kind = Log.Error || Diagnostics.is_deferred_error event
      then has_failed := true)

(* The kernel goes on after some errors, and a fatal warning aborts before any listener hears its place and text. *)
let refusing_errors work =
  let status = Kernel.get_warn_status Kernel.wkey_annot_error in
  has_failed := false;
  Kernel.set_warn_status Kernel.wkey_annot_error Log.Wactive;
  Fun.protect ~finally:(fun () -> Kernel.set_warn_status Kernel.wkey_annot_error status) work;
  if !has_failed then failwith "the sources have an error"

(* Frama-C's clean-up drops the static and inline definitions that nothing
   uses, and their bugs with them. The user's globals pass through it as exported ones. *)
let () =
  let disguised = Stack.create () in
  let is_users loc = Place.is_known loc && not (Place.in_libc loc) in
  let disguise = function
    | (GFun ({ svar = v; _ }, loc) | GVar (v, _, loc)) when is_users loc ->
      let storage = v.vstorage and inline = v.vinline in
      Stack.push
        (fun () ->
           v.vstorage <- storage;
           v.vinline <- inline)
        disguised;
      v.vstorage <- NoStorage;
      v.vinline <- false
    | GFunDecl (_, v, loc) when is_users loc && is_users v.vdecl && not v.vdefined ->
      Stack.push (fun () -> v.vattr <- List.filter (( <> ) Load_compat.alias) v.vattr) disguised;
      v.vattr <- Load_compat.add_attribute Load_compat.alias v.vattr
    | _ -> ()
  in
  let restore _ =
    Stack.iter (fun undo -> undo ()) disguised;
    Stack.clear disguised
  in
  let category = File.register_code_transformation_category "ast-utils-keep-unused" in
  File.add_code_transformation_before_cleanup category (fun file -> List.iter disguise file.globals);
  File.add_code_transformation_after_cleanup category restore

let parse { machdep; machine; valid_ranges; excluded; dir; sources = units } =
  Basics.empty_directory dir;
  (* A change of machine drops the AST, and keeps its files. *)
  let was_loaded = Ast.is_computed () in
  let machine_flags = Target_machine.install ~dir ~machdep machine in
  Per_load.reset ();
  Exclusion.set excluded;
  Build_traits.set (List.concat_map (fun unit -> unit.flags) units);
  let cpp = Preprocessed.command ~dir ~excluded in
  let source unit_index { file; flags } =
    let args = [ Preprocessed.flags_argument ~unit_index (flags @ machine_flags) ] in
    Compat.source_file file ~cpp ~args
  in
  let sources = List.mapi source units in
  if was_loaded then Project.clear ~selection:(State_selection.with_dependencies Kernel.Files.self) ();
  refusing_errors (fun () ->
      File.init_from_c_files sources;
      ignore (Ast.get ()));
  Valid_ranges.set valid_ranges;
  Linkage.check_definitions ();
  Private_types.check ();
  Static_lengths.restore ();
  Logic_definitions.convert_results ();
  Addresses.recompute ();
  Stmts.index_all ();
  Model_extensions.on_load ();
  Inner_pragmas.index ()

let load request =
  configure request.machdep;
  try Ok (Heap_limit.while_parsing ~units:(List.length request.sources) (fun () -> parse request))
  with failure -> Error (Load_failure.of_exception failure)
