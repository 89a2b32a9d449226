#include "hosting/cluster/transport.hpp"

#include <cstdlib>

#include "base/error.hpp"
#include "base/module.hpp"

namespace iriseval::cluster {
namespace {

int ranks_launched() {
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* count = std::getenv(variable)) return std::atoi(count);
  }
  return 1;
}

}  // namespace

std::unique_ptr<Transport> join_job() {
  const int launched = ranks_launched();
  if (launched < 2) return nullptr;
  if (!fs::exists(installation::private_file("mpi.so")))
    throw InputError(
        bilingual("this iriseval was built without MPI. In its source folder, run:\n  ./dev build --all",
                  "本 iriseval 未包含 MPI 支持。请在其源码文件夹中运行：\n  ./dev build --all"));
  // Open MPI's own plug-ins need its symbols.
  std::unique_ptr<Transport> transport(load_module<decltype(iriseval_join_mpi_job)>(
      "mpi.so", "iriseval_join_mpi_job", RTLD_GLOBAL,
      bilingual("install MPI with:\n  sudo apt install openmpi-bin",
                "请安装 MPI：\n  sudo apt install openmpi-bin"))());
  if (transport->size() != launched) {
    throw InputError(bilingual(
        "{} tasks were started, but MPI joins only {}; use this MPI's own mpirun, or srun --mpi=pmix",
        "已启动 {} 个任务，但 MPI 只连通了 {} 个；请使用该 MPI 自带的 mpirun，或 srun --mpi=pmix", launched,
        transport->size()));
  }
  return transport;
}

}  // namespace iriseval::cluster
