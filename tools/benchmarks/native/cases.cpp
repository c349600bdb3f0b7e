// Google Benchmark cases for each workload file that is named on the command line.

#include <benchmark/benchmark.h>

#include <exception>
#include <filesystem>
#include <iostream>
#include <string>

#include "carom/world.hpp"
#include "scene_file.hpp"

namespace {

// The same frames as the wasm is timed on.
constexpr int kWarmUpFrames = 60;
constexpr int kTimedFrames = 240;

carom::World warmedUp(const Scene& scene) {
  carom::World world = scene.load();
  for (int frame = 0; frame < kWarmUpFrames; ++frame) world.step();
  return world;
}

void frame(benchmark::State& state, const Scene& scene) {
  carom::World world = warmedUp(scene);
  carom::CircleArrays arrays;
  const auto collisionsBefore = world.stats().collisions;
  for ([[maybe_unused]] auto iteration : state) {
    world.step();
    world.read(arrays);
  }
  const auto collisions = static_cast<double>(world.stats().collisions - collisionsBefore);
  state.counters["collisions"] = benchmark::Counter(collisions, benchmark::Counter::kIsRate);
}

void load(benchmark::State& state, const Scene& scene) {
  for ([[maybe_unused]] auto iteration : state) scene.load().step(1e-6);
}

void copy(benchmark::State& state, const Scene& scene) {
  const carom::World world = warmedUp(scene);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(carom::World(world));
}

void query(benchmark::State& state, const Scene& scene) {
  const carom::World world = warmedUp(scene);
  std::size_t index = 0;
  for ([[maybe_unused]] auto iteration : state) {
    // A prime stride visits the starting places in no order that a cache could use.
    index = (index + 7919) % scene.circles.size();
    const carom::Circle& start = scene.circles[index];
    benchmark::DoNotOptimize(world.queryCircle({start.cx, start.cy}, 10));
  }
}

void addCases(const std::filesystem::path& path) {
  const Scene scene = readScene(path.string());
  const auto add = [&](const std::string& name, auto run) {
    return benchmark::RegisterBenchmark((name + "/" + path.stem().string()).c_str(), run, scene);
  };
  add("frame", frame)->Unit(benchmark::kMillisecond)->Iterations(kTimedFrames);
  add("load", load)->Unit(benchmark::kMillisecond);
  add("copy", copy)->Unit(benchmark::kMicrosecond);
  add("query", query);
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    std::cerr << "usage: carom_benchmarks WORKLOAD_FILE... [--benchmark_filter=PATTERN]\n";
    return 2;
  }
  for (int index = 1; index < argc; ++index) addCases(argv[index]);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << "\n";
  return 1;
}
