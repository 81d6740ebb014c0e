open Cil_types
open Logic_const
module F = Wp.Lang.F

let clock name = lazy (Cil.makeGlobalVar ~ghost:true name (Layout.integer ILongLong))
let birth_clock = clock "__heap_births"
let death_clock = clock "__heap_deaths"
let births () = tvar (Cil.cvar_to_lvar (Lazy.force birth_clock))
let deaths () = tvar (Cil.cvar_to_lvar (Lazy.force death_clock))
let at label t = if Cil_datatype.Logic_label.equal label here_label then t else term (Tat (t, label)) t.term_type
let reading label clock = at label (Logic_utils.numeric_coerce Linteger (clock ()))

(* A logic function that WP compiles by [meaning]. Its name cannot be written in ACSL. *)
let builtin name meaning =
  let info =
    lazy
      (Wp.LogicBuiltins.hack name meaning;
       Cil_const.make_logic_info name)
  in
  fun result arguments -> term (Tapp (Lazy.force info, [], arguments)) result

(* WP does not export the base of an address, nor the address of a base, but its [\base_addr] is one after the other. *)
let address_functions () =
  let rec applied t = match F.repr t with Qed.Logic.Fun (f, inner :: _) -> applied inner @ [ f ] | _ -> [] in
  match applied Wp.MemTyped.(pointer_val (base_addr (pointer_loc F.e_one))) with
  | base :: start :: _ -> (base, start)
  | _ -> failwith "WP's addresses are not as the model of the heap expects"

let unary apply result argument = apply result [ argument ]
let base = unary (builtin "heap base" (fun args -> F.e_fun (fst (address_functions ())) args)) Linteger
let start = unary (builtin "heap start" (fun args -> F.e_fun (snd (address_functions ())) args))

let unknown_function name =
  let symbol = lazy (Wp.Lang.generated_f ~result:Qed.Logic.Int "heap_%s" name) in
  let meaning args =
    let d_lfun = Lazy.force symbol and d_cluster = Wp.Definitions.cluster ~id:"Heap" () in
    let d_params = [ Wp.Lang.freshvar ~basename:"base" Qed.Logic.Int ] in
    Wp.Definitions.update_symbol { d_lfun; d_cluster; d_types = 0; d_params; d_definition = Logic Qed.Logic.Int };
    F.e_fun d_lfun args
  in
  unary (builtin ("heap " ^ name) meaning) Linteger

let death = unknown_function "death"
let size = unknown_function "size"
let is_from_malloc =
  let family = unknown_function "family" in
  fun b -> prel (Req, family b, tinteger 0)

let less a b = prel (Rlt, a, b)
let at_most a b = prel (Rle, a, b)

(* WP's base of a variable is its number, or negative. *)
let last_variable = Z.shift_left Z.one 32
let is_block b = less (tint last_variable) b

let is_alive label b =
  pimplies (is_block b, pand (at_most b (reading label births), less (reading label deaths) (death b)))

(* [is_alive] as a term. The two releases' conditionals differ, and WP's does not. *)
let while_alive =
  let meaning = function
    | [ b; born; died; death; value ] ->
      let is_alive = F.e_or [ F.e_leq b (F.e_zint last_variable); F.e_and [ F.e_leq b born; F.e_lt died death ] ] in
      F.e_if is_alive value F.e_zero
    | _ -> invalid_arg "Blocks.while_alive"
  in
  let apply = builtin "heap while alive" meaning in
  fun label b value -> apply Linteger [ b; reading label births; reading label deaths; death b; value ]

let is_born_since label b = pand (is_block b, less (reading label births) b)
let dies_since label b = pand (less (reading label deaths) (death b), at_most (death b) (reading here_label deaths))
let is_new pointer = is_born_since pre_label (base pointer)
let as_pointer_to typ t = { t with term_type = Ctype (Compat.pointer_to typ) }

let for_all claim =
  let b = Cil_const.make_logic_var_quant "block" Linteger in
  pforall ([ b ], claim (tvar b))

let most_cells = Z.shift_left Z.one 60

(* WP compares frames by address, whatever the type. Few programs have a [_Bool] in memory for a loop to disturb. *)
let born_since label =
  let whole =
    Array_compat.array_of (Layout.integer IBool) (Cil.kinteger64 ~loc:Compat.unknown_loc ~kind:ILongLong most_cells)
  in
  let b = Cil_const.make_logic_var_quant "block" Linteger in
  let cells = term (TLval (TMem (start (Ctype (Compat.pointer_to whole)) (tvar b)), TNoOffset)) (Ctype whole) in
  term (Tcomprehension (cells, [ b ], Some (is_born_since label (tvar b)))) (make_set_type (Ctype whole))

let are_bounded () =
  for_all @@ fun b ->
  let bytes = start (Ctype (Compat.pointer_to (Layout.integer IChar))) b in
  at_most (term (Tblock_length (pre_label, bytes)) Linteger) (tint most_cells)
