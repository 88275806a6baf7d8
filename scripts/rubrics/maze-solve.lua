return {tests={{name="a",points=1,pose="easy"}}}
