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

let prover name =
  match List.find_opt (fun p -> p.name = name) (installed ()) with
  | Some p -> p
  | None -> Refusal.refuse "Why3 %s cannot drive the installed %s" Why3.Config.version name

type form = Full | Lean

let has_lean_form p = List.mem p.name [ "Z3"; "CVC5"; "CVC4" ]

(* C truncates where SMT-LIB floors. Division by zero stays unspecified. *)
let native_division =
  {|theory int.ComputerDivision
  prelude "(declare-fun c.div0 (Int) Int) (declare-fun c.mod0 (Int) Int)"
  prelude "(define-fun c.div ((x Int) (y Int)) Int (ite (= y 0) (c.div0 x) (ite (>= x 0) (div x y) (- (div (- x) y)))))"
  prelude "(define-fun c.mod ((x Int) (y Int)) Int (ite (= y 0) (c.mod0 x) (ite (>= x 0) (mod x y) (- (mod (- x) y)))))"
  syntax function div "(c.div %1 %2)"
  syntax function mod "(c.mod %1 %2)"
  remove allprops
end
|}

(* WP's axioms give a shift bit by bit. By cases on the count, it is linear. *)
let native_shift name ~by =
  let case count otherwise =
    Printf.sprintf "(ite (= n %d) %s %s)" count (by (Z.to_string (Z.shift_left Z.one count))) otherwise
  in
  let body = List.fold_right case (List.init 64 Fun.id) (Printf.sprintf "(c.%s0 x n)" name) in
  Printf.sprintf
    {|  prelude "(declare-fun c.%s0 (Int Int) Int)"
  prelude "(define-fun c.%s ((x Int) (n Int)) Int %s)"
  syntax function %s "(c.%s %%1 %%2)"
|}
    name name body name name

let native_shifts =
  let left = native_shift "lsl" ~by:(Printf.sprintf "(* %s x)")
  and right = native_shift "lsr" ~by:(Printf.sprintf "(div x %s)") in
  "theory frama_c_wp.cbits.Cbits\n" ^ left ^ right ^ "end\n"

(* WP's axioms say what a conversion keeps, but not that it is a remainder. *)
let native_wrapping =
  let rule bits =
    let modulus = Z.to_string (Z.shift_left Z.one bits) and half = Z.to_string (Z.shift_left Z.one (bits - 1)) in
    Printf.sprintf
      {|  prelude "(define-fun c.wrap%d ((x Int)) Int (ite (and (<= 0 x) (< x %s)) x (mod x %s)))"
  prelude "(define-fun c.signed%d ((x Int)) Int (ite (and (<= (- %s) x) (< x %s)) x (- (mod (+ x %s) %s) %s)))"
  syntax function to_uint%d "(c.wrap%d %%1)"
  syntax function to_sint%d "(c.signed%d %%1)"
|}
      bits modulus modulus bits half half half modulus half bits bits bits bits
  in
  "theory frama_c_wp.cint.Cint\n" ^ String.concat "" (List.map rule [ 8; 16; 32; 64 ]) ^ "end\n"

let load_driver p form =
  let load prover = Compat.load_driver (Conf.get_main (Lazy.force config)) (Lazy.force env) prover in
  match form with
  | Full -> load p.config
  | Lean ->
    let file = Filename.temp_file "lean" ".drv"
    and stock = Compat.driver_file (Conf.get_main (Lazy.force config)) p.config in
    Basics.write_file file
      (Printf.sprintf "transformation %S\nimport %S\n%s%s%s" Task_pruning.name stock native_division native_wrapping
         native_shifts);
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
  | Some task -> task
  | None ->
    let errors = List.map (fun (_, (r : Wp.VCS.result)) -> r.prover_errmsg) (Wp.Wpo.get_results goal) in
    failwith (Basics.one_line ("WP could not export the goal. " ^ String.concat " " errors))

let input p form task =
  let driver = driver p form in
  let prepared = Why3.Driver.prepare_task driver task in
  if Why3.Term.t_equal (Why3.Task.task_goal_fmla prepared) Why3.Term.t_true then None
  else
    let text = Format.asprintf "%t" (fun fmt -> ignore (Why3.Driver.print_task_prepared driver fmt prepared)) in
    Some
      ( (if form = Lean then Smt_masks.add_facts (Smt_pruning.prune text) else text),
        Filename.extension (Why3.Driver.file_of_task driver "goal" "WP" prepared) )

let is_warm = ref false
let require_warm () = if not !is_warm then raise Worker.Cold

let warm_up () =
  let read library theory = ignore (Why3.Env.read_theory (Lazy.force env) [ "frama_c_wp"; library ] theory) in
  List.iter (fun (library, theory) -> read library theory) [ ("qed", "Qed"); ("cint", "Cint"); ("memory", "Memory") ];
  List.iter (fun p -> ignore (driver p Lean)) (List.filter has_lean_form (installed ()));
  is_warm := true
