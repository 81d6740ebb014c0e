let eva_callstacks stmt = Eva.Results.by_callstack (Eva.Results.before stmt)
