module Conf = Why3.Whyconf

type prover = { name : string; version : string; config : Conf.config_prover }
type task = Why3.Task.task

(* The server's Why3 configuration declares this prover and its driver. *)
let capturing_prover = "ast-utils-capture"
let captured : task option ref = ref None

exception Captured

let capture task =
  captured := Some task;
  raise Captured

let libraries = Hashtbl.create 32

let read_library_once env path file channel =
  match Hashtbl.find_opt libraries file with
  | Some modules -> modules
  | None ->
    let lexbuf = Lexing.from_channel channel in
    Why3.Loc.set_file file lexbuf;
    let modules = Why3.Typing.type_mlw_file env path file (Why3.Lexer.parse_mlw_file lexbuf) in
    Hashtbl.add libraries file modules;
    modules

let () =
  Why3.Trans.register_transform "ast_utils_capture" (Why3.Trans.store capture)
    ~desc:"Hands@ the@ task@ to@ ast-utils.";
  Why3.Env.register_format Why3.Pmodule.mlw_language "ast-utils" [ "mlw" ] read_library_once
    ~desc:"WhyML,@ parsed@ once."

let config = lazy (Conf.init_config None)
let wp_library () = Filename.concat (Filename.dirname (Compat.libc_dir ())) "wp/why3"
let env = lazy (Why3.Env.create_env (wp_library () :: Conf.loadpath (Conf.get_main (Lazy.force config))))

let installed () =
  let plain (p : Conf.config_prover) =
    p.prover.prover_altern = "" && p.prover.prover_name <> capturing_prover && not p.interactive
  in
  let describe (config : Conf.config_prover) =
    { name = config.prover.prover_name; version = config.prover.prover_version; config }
  in
  List.rev_map describe (List.filter plain (Conf.Mprover.values (Conf.get_provers (Lazy.force config))))

(* The server leaves such a prover out, and says why. This holds even if the why3 that it asked is another one. *)
let has_unsound_driver p =
  let release = String.concat "." (Basics.take 3 (Str.split (Str.regexp "[^0-9]+") Why3.Config.version)) in
  List.mem release [ "1.8.0"; "1.8.1" ] && p.name = "Alt-Ergo" && Basics.starts_with ~prefix:"2.6" p.version

let prover name =
  match List.find_opt (fun p -> p.name = name) (installed ()) with
  | Some p when has_unsound_driver p ->
    Refusal.refuse "the driver of Why3 %s for %s %s is unsound on floats" Why3.Config.version name p.version
  | Some p -> p
  | None -> Refusal.refuse "Why3 %s cannot drive the installed %s" Why3.Config.version name

type form = Full | Lean

let speaks_smt p = List.mem p.name [ "Z3"; "CVC5"; "CVC4" ]

let load_driver p form =
  let load prover = Compat.load_driver (Conf.get_main (Lazy.force config)) (Lazy.force env) prover in
  match form with
  | Full -> load p.config
  | Lean ->
    let file = Filename.temp_file "lean" ".drv"
    and stock = Compat.driver_file (Conf.get_main (Lazy.force config)) p.config in
    Basics.write_file file
      (Printf.sprintf "transformation %S\nimport %S\n%s" (Task_pruning.name ~expanding:(speaks_smt p)) stock
         (if speaks_smt p then Native_rules.driver_text else ""));
    Fun.protect ~finally:(fun () -> Sys.remove file) (fun () -> load (Compat.with_driver p.config file))

let drivers = Hashtbl.create 4

let driver p form =
  if not (Hashtbl.mem drivers (p.name, form)) then Hashtbl.add drivers (p.name, form) (load_driver p form);
  Hashtbl.find drivers (p.name, form)

let task_of_goal goal =
  captured := None;
  ignore (Task.wait (Compat.submit_to_why3 goal ~prover:capturing_prover));
  Diagnostics.forget ~containing:"ast_utils_capture";
  match !captured with
  | Some task -> False_axioms.mend task
  | None ->
    let errors = List.map (fun (_, (r : Wp.VCS.result)) -> r.prover_errmsg) (Wp.Wpo.get_results goal) in
    failwith (Basics.one_line ("WP could not export the goal. " ^ String.concat " " errors))

let input ~choose p form task =
  let driver = driver p form and lean = Lean_form.with_arithmetic choose ~has_own_rules:(speaks_smt p) in
  let prepared = Why3.Driver.prepare_task driver (if form = Lean then lean task else task) in
  if Why3.Term.t_equal (Why3.Task.task_goal_fmla prepared) Why3.Term.t_true then None
  else
    let text = Format.asprintf "%t" (fun fmt -> ignore (Why3.Driver.print_task_prepared driver fmt prepared)) in
    Some
      ( (if form = Lean && speaks_smt p then Lean_form.of_smt text else text),
        Filename.extension (Why3.Driver.file_of_task driver "goal" "WP" prepared) )

let is_warm = ref false
let require_warm () = if not !is_warm then raise Worker.Cold

let warm_up () =
  let read library theory = ignore (Why3.Env.read_theory (Lazy.force env) [ "frama_c_wp"; library ] theory) in
  List.iter (fun (library, theory) -> read library theory) [ ("qed", "Qed"); ("cint", "Cint"); ("memory", "Memory") ];
  List.iter (fun p -> ignore (driver p Lean)) (List.filter speaks_smt (installed ()));
  is_warm := true
