open Cil_types

let is_keyword name =
  match (Logic_env.extension_from [@alert "-acsl_extension_from"]) name with
  | _ -> true
  | exception Not_found -> false

let register_global name typer ~printer = Acsl_extension.register_global ~plugin:"mcp" name typer ~printer false
let register_logic_builtin = Logic_builtin.register
let integer_type kind = Cil_const.mk_tint kind
let array_type cell length = Cil_const.mk_tarray cell (Some (Cil.integer ~loc:Compat.unknown_loc length))

let function_type result params =
  Cil_const.mk_tfun result (Some (List.mapi (fun i typ -> ("x" ^ string_of_int i, typ, [])) params)) false

let register_eva_builtin name step =
  Eva.Builtins.register_builtin name (fun state args ->
      let c_values = [ step state (List.map snd args) ] in
      Full { c_values; c_clobbered = Base.SetLattice.bottom; c_assigns = None; cacheable = NoCacheCallers })

let cell array index =
  Locations.of_type_offset (Base.of_varinfo array) array.vtype
    (Index (Cil.integer ~loc:Compat.unknown_loc index, NoOffset))

let read_cell state array index = Cvalue.Model.find state (cell array index)
let write_cell ~exact state array index value = Cvalue.Model.add_binding ~exact state (cell array index) value
let run_plugins () = Boot.play_analysis ()
let set_file_option name path = Dynamic.Parameter.Filepath.set name (Filepath.of_string path)
let keep_logic_builtins = ignore
